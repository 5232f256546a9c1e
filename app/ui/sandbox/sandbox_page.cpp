#include "app/ui/sandbox/sandbox_page.hpp"

namespace looplab {

void SandboxPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  panels_.attach_to(*this);
  const Layout layout = panels_.plots.make_room(ui, usual);
  const View view = world_.begin_frame(ui);
  Settings wanted = view.settings;

  LivePanels::show_toolbar(ui, layout.toolbar, view, actions);
  Rect stage = layout.scene;
  panels_.tools.show_brushes(ui, stage, view.scene);
  panels_.read_pointer(ui, stage);
  controls_.show(ui, layout.controls, view, wanted, actions);
  panels_.use_tool(ui, view);
  panels_.show(ui, layout, view, editor_.description());

  for (const Action action : actions) panels_.perform(ui, action, wanted);
  panels_.end_frame(ui, wanted);
}

void SandboxPage::draw(Ui& ui, SceneRenderer& renderer) {
  world_.draw(ui, renderer);
  panels_.draw(ui);
}

}  // namespace looplab
