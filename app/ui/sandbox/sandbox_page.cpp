#include "app/ui/sandbox/sandbox_page.hpp"

namespace looplab {

void SandboxPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  panels_.attach_to(*this);
  const Layout layout =
      panels_.plots.make_room(ui, usual.with_side_panel(ui, "sandbox"), {"sandbox plots"});
  View view = world_.begin_frame(ui);
  const bool experimenting = panels_.guest() == LivePanels::Guest::published_experiment;
  if (experimenting) view.published = experiment_.rates_for(view.settings);
  Settings wanted = view.settings;

  panels_.show_toolbar(ui, layout, view, actions);
  Rect stage = layout.scene;
  panels_.tools.show_brushes(ui, stage, view.scene);
  panels_.show_stage(ui, stage, false, actions);
  Rect column = layout.controls;
  if (layout.bare) panels_.plots.show_list(ui, column, view);
  ControlsPanel::Wishes wishes{wanted, actions};
  if (column.width() > 0)
    controls_.show(ui, column, view, experimenting ? &experiment_ : nullptr, wishes);
  panels_.use_tool(ui, view);
  panels_.show(ui, layout, view,
               experimenting ? translated(view.scene.description) : editor_.description());

  for (const Action action : actions) panels_.perform(ui, action, wanted);
  panels_.end_frame(ui, wanted);

  if (!wishes.toggle_experiment) return;
  ui.clear_notice();
  if (!ui.presenting)
    ui.notify(
        "The plots have started again. The full set under Export CSV still has all that came "
        "before.");
  if (experimenting) {
    panels_.take_back(ui);
  } else {
    panels_.lend(ui, LivePanels::Guest::published_experiment, experiment_.scene(),
                 translated(experiment_.scene()->name), experiment_.first_settings());
  }
}

void SandboxPage::draw(Ui& ui, SceneRenderer& renderer) {
  world_.draw(ui, renderer);
  panels_.draw(ui);
}

}  // namespace looplab
