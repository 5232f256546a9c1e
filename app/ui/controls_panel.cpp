#include "app/ui/controls_panel.hpp"

#include "app/ui/setting_control.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 3> tab_titles{"Loop", "Load", "World"};
constexpr std::array tab_groups{SettingGroup::loop, SettingGroup::load, SettingGroup::world};

/// The loop that these settings make, in a sentence.
Text explain(const Settings& settings) {
  const StepPolicy policy = settings.policy();
  if (settings.mode == Mode::multi) {
    if (policy == StepPolicy::delta) {
      return Text("Physics has its own thread. Each step is as long as the time since the last.");
    }
    return Text(
        "Physics has its own thread, takes steps of 1/{:g} s, and {}.", settings.hz,
        policy == StepPolicy::fixed ? "never makes up a missed one" : "catches up when late");
  }
  if (policy == StepPolicy::delta) {
    return Text("Physics runs inside each frame, in one step as long as the last frame took.");
  }
  return Text("Physics runs inside each frame, in {} of 1/{:g} s{}.",
              policy == StepPolicy::fixed ? "exactly one step" : "as many steps", settings.hz,
              policy == StepPolicy::fixed ? "" : " as are due");
}

/// False for a setting that would do nothing in this scene or under this policy.
bool applies(const Setting& setting, const View& view) {
  if (setting.name == "objects" || setting.name == "speed" || setting.name == "seed") {
    return view.scene.crowd.has_value();
  }
  if (setting.name == "max-delta") return view.settings.policy() == StepPolicy::delta;
  if (setting.name == "max-steps") return view.settings.policy() == StepPolicy::accumulator;
  return true;
}

void mode_switch(Ui& ui, Stack& stack, const View& view, Requests& requests) {
  constexpr std::array<std::string_view, 2> names{"Single thread", "Multi-thread"};
  const Rect rect = stack.row(ui.px(36), ui.px(6));
  const std::size_t selected = view.settings.mode == Mode::single ? 0 : 1;
  if (const auto clicked = segments(ui, rect, "mode", names, selected, TextStyle::strong)) {
    requests.settings.mode = *clicked == 0 ? Mode::single : Mode::multi;
  }
  ui.tooltip(rect, setting_named("mode").help, shortcut_for(Action::switch_mode).key_name);
  // Always two lines high, so that the sliders below never move.
  ui.paragraph(stack.row(ui.px(30), ui.gap()), explain(view.settings), TextStyle::small,
               palette::muted);
}

void group_controls(Ui& ui, Stack& stack, SettingGroup group, const View& view,
                    Requests& requests) {
  for (const Setting& setting : all_settings()) {
    if (setting.group == group && setting.name != "mode" && applies(setting, view)) {
      setting_control(ui, stack, setting, requests.settings);
    }
  }
}

}  // namespace

void ControlsPanel::show(Ui& ui, Rect rect, const View& view, Requests& requests) {
  ui.fill(rect.cut_left(1), palette::line);
  Stack stack(ui, "controls", rect);
  mode_switch(ui, stack, view, requests);
  group_controls(ui, stack, SettingGroup::basic, view, requests);

  Rect strip = stack.row(ui.px(32), 0);
  tabs(ui, strip, "controls", tab_titles, tab_);
  stack.divider();
  const SettingGroup group = tab_groups.at(tab_);
  group_controls(ui, stack, group, view, requests);
  if (group == SettingGroup::load) {
    const Button clear{.label = "Clear all load",
                       .help = "Take off the overload and every extra cost at once.",
                       .enabled = view.settings != view.settings.without_load()};
    action_button(ui, stack.row(ui.px(30), 0), clear, Action::clear_load, requests);
  }
}

}  // namespace looplab
