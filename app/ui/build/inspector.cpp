#include "app/ui/build/inspector.hpp"

#include "app/ui/kit/page.hpp"
#include "app/ui/kit/setting_control.hpp"

namespace looplab {
namespace {

void inspect_world(Form& form, Editor& editor, const EngineAbout& engine) {
  const std::shared_ptr<const Scene> held = editor.shared_scene();
  const Scene& now = *held;
  const auto set = [&](const auto& given, auto assign) {
    if (given) editor.change("change the world", [&](Scene& scene) { assign(scene, *given); });
  };
  set(form.text({"Name", {}, "Shown in the window's title."}, now.name),
      [](Scene& s, const std::string& v) { s.name = v; });
  set(form.text({"To try", {}, "A line for the status bar."}, now.description),
      [](Scene& s, const std::string& v) { s.description = v; });
  set(form.pair({"Gravity", "m/s²", "Its x and y; y is up.", {-1000, 1000}}, now.gravity),
      [](Scene& s, Vec2 v) { s.gravity = v; });
  set(form.pair({"Bounds", "m", "The width and height of the walled box.", {1, 2000}},
                now.bounds.size),
      [](Scene& s, Vec2 v) { s.bounds.size = v; });
  set(form.number({"Wall friction", {}, "Of the four walls.", {0, 100}},
                  now.bounds.material.friction),
      [](Scene& s, float v) { s.bounds.material.friction = v; });
  set(form.number({"Velocity iterations",
                   {},
                   "Passes over all contacts and joints in each step; more makes stacks firmer.",
                   {1, 100}},
                  static_cast<float>(now.velocity_iterations), true),
      [](Scene& s, float v) { s.velocity_iterations = static_cast<int>(v); });
  set(form.number({"Position iterations",
                   {},
                   "Passes that push overlapping bodies apart in each step.",
                   {1, 100},
                   engine.no_position_iterations},
                  static_cast<float>(now.position_iterations), true),
      [](Scene& s, float v) { s.position_iterations = static_cast<int>(v); });
  set(form.flag({"Sleep",
                 {},
                 "Let bodies that have come to rest stop being simulated; they are drawn dimmer."},
                now.sleep),
      [](Scene& s, bool v) { s.sleep = v; });
}

/// With `game`, what a game needs of bodies in place of their usual fields.
void inspect_selection(Form& form, Editor& editor, const EngineAbout& engine, ShownThruster* game,
                       std::vector<Action>& actions) {
  Ui& ui = form.ui;
  if (editor.selection.empty()) {
    form.stack.paragraph("Nothing is selected. Draw something, or click it with Select.");
    if (editor.scene().crowd || !editor.scene().actors.empty())
      form.stack.paragraph(
          "Bodies that the scene makes as it runs cannot be selected, but Drag can pull them.");
    return;
  }
  if (editor.selection.joint != 0) {
    inspect_joint(form, editor);
  } else if (game != nullptr) {
    inspect_game(form, editor, *game);
    return;
  } else {
    inspect_bodies(form, editor, engine);
  }
  const Rect row = form.stack.row(ui.control(28), ui.gap());
  action_button(ui, row.column(0, 2, ui.tight()),
                {.label = "Duplicate",
                 .help = "Copy the selected bodies.",
                 .enabled = !editor.selection.bodies.empty()},
                Action::duplicate, actions);
  action_button(ui, row.column(1, 2, ui.tight()), {"Delete", "Remove what is selected."},
                Action::remove, actions);
}

}  // namespace

void Inspector::show(Ui& ui, Rect rect, const View& view, Editor& editor, ToolPalette& tools,
                     Settings& wanted, std::vector<Action>& actions) {
  Stack stack(ui, "inspector", rect);

  Rect row = stack.row(ui.control(28), ui.gap());
  const auto history_button = [&](TextView label, TextView edit, Action action) {
    const Text help("{}: {}", label, edit.empty() ? TextView("nothing") : edit);
    action_button(ui, row.cut_left(ui.px(76), ui.tight()),
                  {.label = label, .help = help, .enabled = !edit.empty()}, action, actions);
  };
  history_button("Undo", editor.undo_label(), Action::undo);
  history_button("Redo", editor.redo_label(), Action::redo);
  if (button(ui, row,
             {"Start from here",
              "Make the bodies' present places and speeds the ones that the scene starts from."}))
    editor.keep_state(view.picture);

  // Always two lines high, so that the fields below never move.
  ui.paragraph(stack.row(ui.px(30), ui.tight()),
               Text("{}: {}", tools.chosen().label, tools.chosen().help), TextStyle::small,
               palette::muted);
  if (tools.chosen().group == ToolGroup::foam) tools.brush_control(ui, stack);
  tools.touch_controls(ui, stack, actions);

  enum Tab : std::size_t { selection, game, world, overlays };
  constexpr std::array<TextView, 4> titles{"Selection", "Game", "World", "Overlays"};
  // What a tool makes should be on the tab that is open.
  if (const ToolGroup group = tools.chosen().group; std::exchange(tool_group_, group) != group) {
    if (group == ToolGroup::game) tab_ = game;
    if (group == ToolGroup::shapes && tab_ == game) tab_ = selection;
  }
  Rect strip = stack.row(ui.control(32), 0);
  tabs(ui, strip, "inspector", titles, tab_, ui.pad());
  stack.divider();
  Form form(ui, stack);
  const EngineAbout& engine = about(view.settings.engine);
  if (tab_ <= game)
    inspect_selection(form, editor, engine, tab_ == game ? &thruster_ : nullptr, actions);
  if (tab_ == world) {
    setting_control(ui, stack, setting_named("engine"), wanted);
    inspect_world(form, editor, engine);
  }
  for (const Setting& setting : all_settings()) {
    if (tab_ == overlays && setting.group == SettingGroup::overlays)
      setting_control(ui, stack, setting, wanted);
  }
}

}  // namespace looplab
