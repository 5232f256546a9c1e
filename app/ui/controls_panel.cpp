#include "app/ui/controls_panel.hpp"

#include "app/ui/setting_control.hpp"
#include "engine/core/assets.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 5> tab_titles{"Loop", "Display", "Load", "Ticks", "World"};
constexpr std::array tab_groups{SettingGroup::loop, SettingGroup::display, SettingGroup::load,
                                SettingGroup::ticks, SettingGroup::world};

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

void mode_switch(Ui& ui, Stack& stack, const View& view, Settings& wanted) {
  constexpr std::array<std::string_view, 2> names{"Single thread", "Multi-thread"};
  const Rect rect = stack.row(ui.px(36), ui.px(6));
  const std::size_t selected = view.settings.mode == Mode::single ? 0 : 1;
  if (const auto clicked = segments(ui, rect, "mode", names, selected, TextStyle::strong)) {
    wanted.mode = *clicked == 0 ? Mode::single : Mode::multi;
  }
  ui.tooltip(rect, setting_named("mode").help, shortcut_for(Action::switch_mode).key_name);
  // Always two lines high, so that the sliders below never move.
  ui.paragraph(stack.row(ui.px(30), ui.gap()), explain(view.settings), TextStyle::small,
               palette::muted);
}

/// What the device means now. On the host, it suggests the phone once more objects have done
/// nothing.
void device_note(Ui& ui, Stack& stack, const View& view) {
  const Rect rect = stack.row(ui.px(30), ui.tight());
  const Settings& settings = view.settings;
  const Spread& step = view.history.last_row().since_change.timings[Timing::step];
  const bool count_is_idle = view.scene.crowd && settings.objects > view.scene.settings.objects &&
                             step.count > 0 &&
                             step.p50_ms - settings.step_cost_ms < 500 / settings.hz;
  const auto note = [&](std::string_view text, Colour colour) {
    ui.paragraph(rect, text, TextStyle::small, colour);
  };
  if (view.calibrating) {
    note("Timing this computer against the phone. The world waits for about 3 s.",
         palette::warning);
  } else if (settings.emulated()) {
    note(Text("Emulated: frames take {:g} times as long as on this computer, and steps {:g} times.",
              settings.main_factor, settings.sim_factor),
         palette::muted);
  } else if (settings.device == Device::phone) {
    note("Modelled: a step costs what it did on the phone.", palette::muted);
  } else if (count_is_idle) {
    note("More objects barely slow this computer. Choose phone to see them move the rates.",
         palette::warning);
    ui.landmarks.state("suggestion", "phone");
  } else {
    note("This computer at its own speed. Phone is the iPhone 5s of the published experiment.",
         palette::muted);
  }
}

void group_controls(Ui& ui, Stack& stack, SettingGroup group, const View& view, Settings& wanted) {
  for (const Setting& setting : all_settings()) {
    if (setting.group == group && setting.name != "mode" &&
        is_offered(setting, view.settings, view.scene)) {
      setting_control(ui, stack, setting, wanted);
    }
  }
}

}  // namespace

ControlsPanel::ControlsPanel(const std::shared_ptr<const Scene>& first) {
  for (const std::string_view name : built_in_names("scene")) {
    const auto scene = load_scene(std::string(name));
    scenes_.push_back(scene->source == first->source ? first : scene);
  }
  if (std::ranges::count(scenes_, first) == 0) scenes_.push_back(first);
  for (const auto& scene : scenes_) scene_names_.emplace_back(scene->name);
}

void ControlsPanel::scene_choice(Ui& ui, Stack& stack, const View& view) {
  Rect line = stack.row(ui.px(28), ui.gap());
  ui.tooltip(line, "Start another scene, with its own settings; the measurements go on.");
  ui.text(line.cut_left(line.width() - ui.px(184)), "Scene");
  const auto current = std::ranges::find(scenes_, &view.scene, &std::shared_ptr<const Scene>::get);
  if (const auto chosen = dropdown(ui, line, "scenes", scene_names_, current - scenes_.begin()))
    chosen_scene_ = scenes_[*chosen];
}

void ControlsPanel::show(Ui& ui, Rect rect, const View& view, Settings& wanted,
                         std::vector<Action>& actions) {
  ui.fill(rect.cut_left(1), palette::line);
  Stack stack(ui, "controls", rect);
  mode_switch(ui, stack, view, wanted);
  group_controls(ui, stack, SettingGroup::basic, view, wanted);

  device_note(ui, stack, view);

  Rect strip = stack.row(ui.px(32), 0);
  tabs(ui, strip, "controls", tab_titles, tab_, ui.px(13));
  stack.divider();
  const SettingGroup group = tab_groups.at(tab_);
  if (group == SettingGroup::world) scene_choice(ui, stack, view);
  group_controls(ui, stack, group, view, wanted);
  if (group == SettingGroup::load) clear_load_button(ui, stack, view.settings, actions);
}

}  // namespace looplab
