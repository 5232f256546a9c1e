#include "app/ui/sandbox/controls_panel.hpp"

#include "app/ui/kit/setting_control.hpp"
#include "engine/core/assets.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

constexpr std::array<TextView, 6> tab_titles{"Loop", "Display", "Load", "Ticks", "World", "Foam"};
constexpr std::array tab_groups{SettingGroup::loop,  SettingGroup::display, SettingGroup::load,
                                SettingGroup::ticks, SettingGroup::world,   SettingGroup::foam};

/// The loop that these settings make, in a sentence.
Text explain(const Settings& settings) {
  const StepPolicy policy = settings.policy();
  if (settings.mode == Mode::multi) {
    if (policy == StepPolicy::delta) {
      return Text("Physics has its own thread. Each step is as long as the time since the last.");
    }
    if (policy == StepPolicy::fixed) {
      return Text(
          "Physics has its own thread, takes steps of 1/{:g} s, and never makes up a missed one.",
          settings.hz);
    }
    return Text("Physics has its own thread, takes steps of 1/{:g} s, and catches up when late.",
                settings.hz);
  }
  if (policy == StepPolicy::delta) {
    return Text("Physics runs inside each frame, in one step as long as the last frame took.");
  }
  if (policy == StepPolicy::fixed) {
    return Text("Physics runs inside each frame, in exactly one step of 1/{:g} s.", settings.hz);
  }
  return Text("Physics runs inside each frame, in as many steps of 1/{:g} s as are due.",
              settings.hz);
}

void mode_switch(Ui& ui, Stack& stack, const View& view, Settings& wanted) {
  constexpr std::array<TextView, 2> names{"Single thread", "Multi-thread"};
  const Rect rect = stack.row(ui.px(36), ui.px(6));
  const std::size_t selected = view.settings.mode == Mode::single ? 0 : 1;
  if (const auto clicked = segments(ui, rect, "mode", names, selected, TextStyle::strong)) {
    wanted.mode = *clicked == 0 ? Mode::single : Mode::multi;
  }
  ui.tooltip(rect, translated(setting_named("mode").help),
             shortcut_for(Action::switch_mode).key_name);
  // Always two lines high, so that the sliders below never move.
  ui.paragraph(stack.row(ui.px(30), ui.gap()), explain(view.settings), TextStyle::small,
               palette::muted);
}

/// Whether more objects have been asked for, and have slowed nothing.
bool count_is_idle(const View& view) {
  const Settings& settings = view.settings;
  const Spread& step = view.history.last_row().since_change.timings[Timing::step];
  return view.scene.crowd && settings.objects > view.scene.settings.objects &&
         step.p50_ms - settings.step_cost_ms < 500 / settings.hz;
}

/// What the device means now. On the host, it suggests the phone once more objects have done
/// nothing.
void device_note(Ui& ui, Stack& stack, const View& view) {
  const Rect rect = stack.row(ui.px(30), ui.tight());
  const Settings& settings = view.settings;
  const auto note = [&](TextView text, Colour colour) {
    ui.paragraph(rect, text, TextStyle::small, colour);
  };
  if (view.calibrating) {
    note("Timing this computer against the phone. The world waits for about 3 s.",
         palette::warning);
  } else if (settings.emulated() && settings.main_factor < 1) {
    note(Text("Emulated: this computer does {:.0f}% of the multiplies, and steps take {:g} times "
              "as long.",
              100 * settings.main_factor, settings.sim_factor),
         palette::muted);
  } else if (settings.emulated()) {
    note(Text("Emulated: frames take {:g} times as long as on this computer, and steps {:g} times.",
              settings.main_factor, settings.sim_factor),
         palette::muted);
  } else if (settings.device == Device::phone) {
    note("Modelled: a step costs what it did on the phone.", palette::muted);
  } else if (count_is_idle(view) &&
             view.history.last_row().since_change.timings[Timing::step].count > 0) {
    note("More objects barely slow this computer. Choose phone to see them move the rates.",
         palette::warning);
    ui.landmarks.state("suggestion", "phone");
  } else {
    note("This computer at its own speed. Phone is the iPhone 5s of the published experiment.",
         palette::muted);
  }
}

/// Returns false once it has been dismissed.
bool first_hint(Ui& ui, Stack& stack, std::vector<Action>& actions) {
  constexpr TextView hint =
      "Raise Overload, then choose Single thread, and watch bodies cross the walls. The lessons "
      "explain why.";
  const float height =
      ui.paragraph_height(stack.row(0, ui.gap()).width() - 2 * ui.pad(), hint, TextStyle::body);
  Rect card = stack.row(height + ui.px(92), 0);
  ui.rounded(card, palette::card);
  ui.canvas().AddRect(card.min, card.max, palette::main, ui.px(5));
  card = card.inset(ui.pad());
  ui.text(card.cut_top(ui.px(20), ui.px(6)), "Try this", TextStyle::strong, palette::main);
  const Rect row = card.cut_bottom(ui.px(30));
  ui.paragraph(card, hint, TextStyle::body, palette::text);
  action_button(ui, row.column(0, 2, ui.px(6)),
                {.label = "Lessons", .help = "Ten short lessons on game loops.", .primary = true},
                Action::show_lessons, actions);
  return !button(ui, row.column(1, 2, ui.px(6)), {"Dismiss", "Do not show this again."});
}

void group_controls(Ui& ui, Stack& stack, SettingGroup group, const View& view, Settings& wanted) {
  setting_controls(ui, stack, wanted, [&](const Setting& setting) {
    return setting.group == group && setting.name != "mode" && setting.name != "device" &&
           setting.name != "engine" && is_offered(setting, view.scene);
  });
}

}  // namespace

ControlsPanel::ControlsPanel(const Editor& editor, Preferences& preferences)
    : editor_(editor), preferences_(preferences), tab_(preferences.control_tab) {
  for (const std::string_view name : built_in_names("scene"))
    scene_names_.push_back(load_scene(std::string(name))->name);
}

void ControlsPanel::scene_choice(Ui& ui, Stack& stack) {
  Rect line = stack.row(ui.px(28), ui.gap());
  ui.tooltip(line, "Start another scene, with its own settings; the measurements go on.");
  ui.text(line.cut_left(line.width() - ui.px(184)), "Scene");
  std::vector<TextView> names;
  names.reserve(scene_names_.size() + 1);
  for (const std::string& name : scene_names_) names.push_back(translated(name));
  // A user's scene has no key, and so gets a line of its own even if it has a built-in one's name.
  const std::size_t current =
      std::ranges::find(scene_names_, editor_.name().key()) - scene_names_.begin();
  if (current == names.size()) names.push_back(editor_.name());
  if (const auto chosen = dropdown(ui, line, "scenes", names, current);
      chosen && *chosen < scene_names_.size()) {
    chosen_scene_ = built_in_names("scene")[*chosen];
  }
}

void ControlsPanel::show(Ui& ui, Rect rect, const View& view, Settings& wanted,
                         std::vector<Action>& actions) {
  ui.fill(rect.cut_left(1), palette::line);
  Stack stack(ui, "controls", rect);
  mode_switch(ui, stack, view, wanted);
  group_controls(ui, stack, SettingGroup::basic, view, wanted);

  const bool has_foam = view.scene.foam.has_value();
  bool& more = preferences_.more_settings;
  more = more || (has_foam && !had_foam_);
  if (fold(ui, stack.row(ui.px(26), ui.px(2)), "More settings", more)) more = !more;
  if (more || view.calibrating || view.settings.device != Device::host || count_is_idle(view)) {
    setting_control(ui, stack, setting_named("device"), wanted);
    device_note(ui, stack, view);
  }

  if (!more) {
    had_foam_ = has_foam;
    if (!preferences_.hint_dismissed) preferences_.hint_dismissed = !first_hint(ui, stack, actions);
    return;
  }

  Rect strip = stack.row(ui.px(32), 0);
  const std::size_t count = tab_titles.size() - (has_foam ? 0 : 1);
  if ((!std::exchange(had_foam_, has_foam) && has_foam) || tab_ >= count)
    tab_ = has_foam ? count - 1 : 0;
  tabs(ui, strip, "controls", std::span(tab_titles).first(count), tab_, ui.px(has_foam ? 5 : 13));
  stack.divider();
  const SettingGroup group = tab_groups.at(tab_);
  if (group == SettingGroup::world) {
    scene_choice(ui, stack);
    setting_control(ui, stack, setting_named("engine"), wanted);
  }
  group_controls(ui, stack, group, view, wanted);
  if (group == SettingGroup::display)
    group_controls(ui, stack, SettingGroup::overlays, view, wanted);
  if (group == SettingGroup::load) clear_load_button(ui, stack, view.settings, actions);
}

}  // namespace looplab
