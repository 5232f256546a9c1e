#include "app/ui/build/build_page.hpp"

#include "app/platform/browser.hpp"
#include "engine/core/error.hpp"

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

std::string clipboard_text() {
  if (browser() != nullptr) return browser()->clipboard_text();
  const char* text = ImGui::GetClipboardText();
  return text != nullptr ? text : "";
}

}  // namespace

void BuildPage::load_opened_scene(Ui& ui, bool paused) {
  panels_.load_opened_scene(ui, paused || world_.runner().paused());
  offer_select();
}

// A crowd cannot be selected, so its scene keeps the Drag tool.
void BuildPage::offer_select() {
  if (!panels_.tools.has_pointer() && !editor_.scene().crowd) panels_.tools.choose_select();
}

void BuildPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  if (panels_.attach_to(*this)) offer_select();
  const Layout layout = panels_.plots.make_room(ui, usual.with_side_panel(ui, "build", {}, 0.35F),
                                                {"build plots", true});
  const View view = world_.begin_frame(ui);
  Settings wanted = view.settings;

  panels_.show_toolbar(ui, layout, view, actions);
  Rect stage = layout.scene;
  panels_.tools.show_all(ui, stage);
  panels_.show_stage(ui, stage, !ui.player.playing, actions);
  if (layout.controls.width() > 0)
    inspector_.show(ui, layout.controls, view, editor_, panels_.tools, wanted, actions);
  // After the inspector, so that a value left in a field goes to what was selected while typing.
  panels_.use_tool(ui, view);
  menu_.show(ui, world_.scene_panel(), view.picture, editor_, wanted, actions);
  if (editor_.selection.bodies.size() == 1) wanted.watch = *editor_.selection.bodies.begin();
  constexpr TextView hint =
      "Draw with the tools on the left, and right-click for a menu. Space runs and pauses; R goes "
      "back to the start.";
  panels_.show(ui, layout, view, editor_.description().empty() ? hint : editor_.description());

  for (const Action action : actions) {
    if (arrow_of(action)) {
      edit_selection(ui, action);
    } else if (changes_settings(action)) {
      // It would be saved with the scene, though this page does not show it.
      ui.warn("That key changes a setting of the Sandbox page, so it does nothing here.");
    } else {
      panels_.perform(ui, action, wanted);
      edit_selection(ui, action);
    }
  }
  panels_.end_frame(ui, wanted);
}

void BuildPage::edit_selection(Ui& ui, Action action) {
  using enum Action;
  SelectionEdits edits(editor_, world_.runner().picture());
  const bool needs_bodies = arrow_of(action) || action == cut || action == copy ||
                            action == duplicate || action == mirror || action == merge;
  if (needs_bodies && editor_.selection.bodies.empty()) {
    ui.warn("Select a body first.");
    return;
  }
  if (const auto way = arrow_of(action)) nudge(edits, *way);
  if (action == cut || action == copy) {
    ImGui::SetClipboardText(edits.copy().c_str());
    ui.notify("The selection is on the clipboard, as the text of a scene.");
  }
  if (action == cut || action == remove) edits.remove();
  if (action == paste) paste_clipboard(ui, edits);
  if (action == duplicate) edits.duplicate();
  if (action == mirror) edits.mirror();
  if (action == merge) edits.merge();
  if (action == select_all) edits.select_all();
  if (action == dismiss && !menu_.point()) editor_.selection = {};
  if (action == zoom_to_selection) show_selection(ui, edits.live());
  // What comes next is to move it.
  if ((action == paste || action == duplicate || action == select_all) && !panels_.tools.selects())
    panels_.tools.choose_select();
}

// A run of nudges is undone together.
void BuildPage::nudge(SelectionEdits& edits, Vec2 way) {
  constexpr float fine_m = 0.1F;
  const std::shared_ptr<const Scene> before = editor_.shared_scene();
  edits.nudge(way * (options_.snap ? ToolOptions::grid_m : fine_m));
  if (editor_.shared_scene() == before) return;
  if (nudged_.lock() == before && nudged_bodies_ == editor_.selection.bodies)
    editor_.join_last_two_edits();
  nudged_ = editor_.shared_scene();
  nudged_bodies_ = editor_.selection.bodies;
}

void BuildPage::paste_clipboard(Ui& ui, SelectionEdits& edits) {
  const PointerInput& pointer = world_.scene_panel().pointer();
  const Projection& view = world_.scene_panel().projection();
  const Vec2 place = view.to_world(pointer.over_scene ? pointer.position : view.viewport.centre());
  try {
    ui.clear_notice();
    edits.paste(clipboard_text(), options_.snapped(menu_.point().value_or(place)));
  } catch (const Error&) {
    ui.warn("The browser does not let this page read the clipboard. Press Ctrl+V instead.");
  }
}

void BuildPage::show_selection(Ui& ui, const LiveScene& live) {
  BodyIds bodies = editor_.selection.bodies;
  if (const JointSpec* joint = find_joint(editor_.scene(), editor_.selection.joint))
    bodies = {joint->body, joint->base};
  if (const auto box = live.box_around(bodies)) {
    world_.zoom_to(*box);
  } else {
    ui.warn("Select a body first.");
  }
}

void BuildPage::draw(Ui& ui, SceneRenderer& renderer) {
  const Draft* draft = panels_.tools.draft();
  const Picture picture = world_.draw(ui, renderer, draft);
  const Projection& projection = world_.scene_panel().projection();
  if (const Clip clip(ui, projection.viewport); !ui.player.playing) {
    if (options_.snap) draw_grid(ui, picture.snapshot->bounds, projection, ToolOptions::grid_m);
    if (!editor_.selection.empty()) {
      const LiveScene live(picture);
      draw_selection(ui, live, projection, editor_.selection);
      if (draft == nullptr && (panels_.tools.selects() || editor_.selection.joint != 0))
        draw_handles(ui, {live, editor_.selection, ui.scale() / projection.scale}, projection);
    }
  }
  panels_.draw(ui);
}

}  // namespace looplab
