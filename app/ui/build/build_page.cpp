#include "app/ui/build/build_page.hpp"

namespace looplab {
namespace {

/// The way that an arrow key points.
std::optional<Vec2> arrow_of(Action action) {
  if (action == Action::more_overload) return Vec2{0, 1};
  if (action == Action::less_overload) return Vec2{0, -1};
  if (action == Action::more_objects) return Vec2{1, 0};
  if (action == Action::fewer_objects) return Vec2{-1, 0};
  return std::nullopt;
}

}  // namespace

void BuildPage::load_opened_scene(Ui& ui, bool paused) {
  panels_.load_opened_scene(ui, paused || world_.runner().paused());
  panels_.plots.select_for(editor_.scene(), PlotTabs::motion);
}

void BuildPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  if (panels_.attach_to(*this)) panels_.plots.select(PlotTabs::motion);
  const Layout layout = panels_.plots.make_room(ui, usual);
  const View view = world_.begin_frame(ui);
  Settings wanted = view.settings;

  panels_.show_toolbar(ui, layout, view, actions);
  Rect stage = layout.scene;
  panels_.tools.show_all(ui, stage);
  panels_.show_stage(ui, stage, !ui.player.playing, actions);
  if (layout.controls.width() > 0)
    inspector_.show(ui, layout.controls, view, editor_, panels_.tools, wanted, actions);
  if (editor_.selection.bodies.size() == 1) wanted.watch = *editor_.selection.bodies.begin();
  // After the inspector, so that a value left in a field goes to what was selected while typing.
  panels_.use_tool(ui, view);
  constexpr TextView hint =
      "Draw with the tools on the left. Space runs and pauses; R goes back to the start.";
  panels_.show(ui, layout, view, editor_.description().empty() ? hint : editor_.description());

  for (const Action action : actions) {
    if (const auto arrow = arrow_of(action)) {
      nudge_selection(ui, *arrow);
    } else if (changes_settings(action)) {
      // It would be saved with the scene, though this page does not show it.
      ui.warn("That key changes a setting of the Sandbox page, so it does nothing here.");
    } else {
      panels_.perform(ui, action, wanted);
      edit_selection(action);
    }
  }
  panels_.end_frame(ui, wanted);
}

void BuildPage::nudge_selection(Ui& ui, Vec2 way) {
  constexpr float fine_m = 0.1F;
  if (editor_.selection.bodies.empty()) {
    ui.warn("Select a body, and the arrow keys move it.");
    return;
  }
  const Picture& picture = world_.runner().picture();
  const LiveScene live(picture);
  const BodyIds bodies = with_joined(editor_.scene(), editor_.selection.bodies, true);
  editor_.change("move", [&](Scene& scene) {
    // Keys can come faster than the picture follows the edits.
    if (&live.scene() == &editor_.scene()) live.take_poses(scene, bodies);
    move_bodies(scene, bodies, {.shift = way * (options_.snap ? ToolOptions::grid_m : fine_m)});
  });
}

void BuildPage::edit_selection(Action action) {
  if (action == Action::dismiss) editor_.selection = {};
  if (action == Action::remove) editor_.delete_selection();
  if (action == Action::duplicate) editor_.duplicate_selection(world_.runner().picture(), {1, 1});
  if (action == Action::select_all) {
    editor_.selection = {};
    for (const BodySpec& body : editor_.scene().bodies) editor_.selection.bodies.insert(body.id);
  }
}

void BuildPage::draw(Ui& ui, SceneRenderer& renderer) {
  world_.draw(ui, renderer);
  const Picture& picture = world_.runner().picture();
  const Projection& projection = world_.scene_panel().projection();
  {
    const Clip clip(ui, projection.viewport);
    if (options_.snap) draw_grid(ui, picture.snapshot->bounds, projection, ToolOptions::grid_m);
    draw_selection(ui, picture, projection, editor_.selection);
  }
  panels_.draw(ui);
}

}  // namespace looplab
