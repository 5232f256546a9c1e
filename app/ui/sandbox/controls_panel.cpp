#include "app/ui/sandbox/controls_panel.hpp"

#include "app/ui/kit/load_control.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "app/ui/sandbox/budget.hpp"
#include "app/ui/sandbox/published.hpp"

namespace looplab {
namespace {

constexpr std::array<TextView, 6> tab_titles{"Loop", "Display", "Load", "Ticks", "World", "Foam"};
constexpr std::array tab_groups{SettingGroup::loop,  SettingGroup::display, SettingGroup::load,
                                SettingGroup::ticks, SettingGroup::world,   SettingGroup::foam};

/// The loop that these settings make, in a sentence.
Text explain(const Settings& settings) {
  const StepPolicy policy = settings.policy();
  if (!settings.loop().about.empty()) return Text(translated(settings.loop().about));
  if (settings.has_simulator()) {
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
  std::array names{mode_name(Mode::single), mode_name(Mode::multi)};
  const Rect rect = stack.row(ui.px(ui.compact() ? 40 : 36), ui.px(6));
  if (ui.text_width(names[0]) + ui.text_width(names[1]) > rect.width()) names = {"Single", "Multi"};
  // The other two modes are on the Loop tab, and leave both of these unselected.
  constexpr std::array modes{Mode::single, Mode::multi};
  const std::size_t selected = std::ranges::find(modes, view.settings.mode) - modes.begin();
  if (const auto clicked = segments(ui, rect, "mode", names, selected, TextStyle::strong)) {
    wanted.mode = modes.at(*clicked);
  }
  ui.tooltip(rect, "Multi steps physics on a simulator thread; single steps it inside each frame.",
             shortcut_for(Action::switch_mode).key_name);
  if (ui.presenting) return;
  // Always two lines high, so that the sliders below never move.
  ui.paragraph(stack.row(ui.px(30), ui.gap()), explain(view.settings), TextStyle::small,
               palette::muted);
}

bool has_more_objects(const View& view) {
  return view.scene.crowd && view.settings.objects > view.scene.settings.objects;
}

/// Whether more objects have been asked for, and have slowed nothing.
bool count_is_idle(const View& view) {
  const Settings& settings = view.settings;
  const Spread& step = view.history.last_row().since_change.timings[Timing::step];
  return has_more_objects(view) && step.count > 0 &&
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
  } else if (count_is_idle(view)) {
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
      "Raise Overload to slow the game's logic. Then choose Single thread, and watch bodies cross "
      "the walls. The lessons explain why.";
  const float height =
      ui.paragraph_height(stack.row(0, ui.gap()).width() - 2 * ui.pad(), hint, TextStyle::body);
  Rect card = stack.row(height + ui.px(62) + ui.control(30), 0);
  ui.rounded(card, palette::card);
  ui.canvas().AddRect(card.min, card.max, palette::main, ui.px(5));
  card = card.inset(ui.pad());
  ui.text(card.cut_top(ui.px(20), ui.px(6)), "Try this", TextStyle::strong, palette::main);
  const Rect row = card.cut_bottom(ui.control(30));
  ui.paragraph(card, hint, TextStyle::body, palette::text);
  action_button(ui, row.column(0, 2, ui.px(6)),
                {.label = "Lessons", .help = "Short lessons on game loops.", .primary = true},
                Action::show_lessons, actions);
  return !button(ui, row.column(1, 2, ui.px(6)), {"Dismiss", "Do not show this again."});
}

bool comes_first(const Setting& setting, const Scene& scene) {
  return (setting.group == SettingGroup::basic && setting.name != "device") ||
         (setting.name == "hz" && !scene.crowd);
}

void load_controls(Ui& ui, Stack& stack, const Scene& scene, const Budget& budget,
                   Settings& wanted) {
  const double ms = budget.overload_ms().value_or(0);
  setting_control(ui, stack, setting_named("overload"), wanted,
                  Text("{:.{}f} ms", ms, ms < 100 ? 1 : 0));
  // The scenes without a crowd are about the length of a step.
  setting_control(ui, stack, setting_named(scene.crowd ? "objects" : "hz"), wanted);
}

void device_control(Ui& ui, Stack& stack, const View& view, Settings& wanted) {
  setting_control(ui, stack, setting_named("device"), wanted);
  device_note(ui, stack, view);
}

/// True if the published experiment is wanted.
bool starting_points(Ui& ui, Stack& stack, const View& view, std::vector<Action>& actions) {
  const Button scenes{.label = "Scenes…",
                      .help = "Choose another scene from the gallery.",
                      .enabled = !view.calibrating};
  const Button experiment{
      .label = "Published experiment",
      .help = "Repeat the experiment of 2016 on an emulated phone, with its figures beside ours.",
      .enabled = !view.calibrating};
  Rect row = stack.row(ui.control(30), ui.px(6));
  const bool both_fit =
      button_width(ui, scenes) + button_width(ui, experiment) + ui.px(6) <= row.width();
  action_button(
      ui,
      both_fit
          ? row.cut_left(std::max(button_width(ui, scenes),
                                  std::min(ui.px(100),
                                           row.width() - button_width(ui, experiment) - ui.px(6))),
                         ui.px(6))
          : row,
      scenes, Action::choose_scene, actions);
  return button(ui, both_fit ? row : stack.row(ui.control(30), ui.px(6)), experiment);
}

void group_controls(Ui& ui, Stack& stack, SettingGroup group, const View& view, Settings& wanted) {
  setting_controls(ui, stack, wanted, [&](const Setting& setting) {
    return setting.group == group && !comes_first(setting, view.scene) &&
           setting.name != "engine" && is_offered(setting, view.scene);
  });
}

}  // namespace

ControlsPanel::ControlsPanel(Meter& meter, Preferences& preferences)
    : preferences_(preferences), tab_(preferences.control_tab), in_use_(all_settings().size()) {
  meter.add_observer(budget_);
}

void ControlsPanel::show(Ui& ui, Rect rect, const View& view, const PublishedExperiment* experiment,
                         Wishes& wishes) {
  Settings& wanted = wishes.settings;
  const bool has_foam = view.scene.foam.has_value();
  bool& more = preferences_.more_settings;
  if (!std::exchange(had_foam_, has_foam) && has_foam) {
    more = true;
    tab_ = tab_titles.size() - 1;
  }

  Stack stack(ui, "controls", rect, ui.presenting ? ui.tight() : ui.pad());
  mode_switch(ui, stack, view, wanted);
  load_controls(ui, stack, view.scene, budget_, wanted);
  budget_bars(ui, stack, budget_, Settings{.mode = view.running_mode}.loop().stepping,
              experiment != nullptr && ui.presenting && rect.height() < ui.px(600));
  captured_load_card(ui, stack, wanted);
  if (ui.presenting)
    show_in_use(ui, stack, view,
                experiment != nullptr ? experiment->first_settings() : view.scene.settings, wanted);
  wishes.toggle_experiment = experiment != nullptr
                                 ? published_card(ui, stack, *experiment, view, budget_, wanted)
                                 : starting_points(ui, stack, view, wishes.actions);
  if (ui.presenting) return;
  presented_ = nullptr;

  if (fold(ui, stack.row(ui.control(26), ui.px(2)), "More settings", more)) more = !more;
  // No measured time decides this, or the controls below would jump under the pointer.
  const bool device_first =
      experiment == nullptr &&
      (view.calibrating || view.settings.device != Device::host || has_more_objects(view));
  if (device_first) device_control(ui, stack, view, wanted);
  if (more) {
    show_tabs(ui, stack, view, !device_first, wishes);
  } else if (!preferences_.hint_dismissed && view.scene.crowd && experiment == nullptr &&
             !device_first && view.settings.load == nullptr) {
    preferences_.hint_dismissed = !first_hint(ui, stack, wishes.actions);
  }
}

// A control stays once it has come, or it would vanish under the pointer at its usual value.
void ControlsPanel::show_in_use(Ui& ui, Stack& stack, const View& view, const Settings& usual,
                                Settings& wanted) {
  if (std::exchange(presented_, &view.scene) != &view.scene) in_use_.assign(in_use_.size(), false);
  for (std::size_t i = 0; i < in_use_.size(); ++i) {
    const Setting& setting = all_settings()[i];
    if (comes_first(setting, view.scene) || setting.name.ends_with("-factor") ||
        !is_offered(setting, view.scene))
      continue;

    if (!view.calibrating && setting.get(view.settings) != setting.get(usual)) in_use_[i] = true;
    if (in_use_[i]) setting_control(ui, stack, setting, wanted);
  }
}

void ControlsPanel::show_tabs(Ui& ui, Stack& stack, const View& view, bool with_device,
                              Wishes& wishes) {
  Settings& wanted = wishes.settings;
  Rect strip = stack.row(ui.control(32), 0);
  const std::size_t count = tab_titles.size() - (had_foam_ ? 0 : 1);
  if (tab_ >= count) tab_ = 0;
  tabs(ui, strip, "controls", std::span(tab_titles).first(count), tab_, ui.px(had_foam_ ? 5 : 13));
  stack.divider();
  const SettingGroup group = tab_groups.at(tab_);
  if (group == SettingGroup::loop) setting_control(ui, stack, setting_named("mode"), wanted);
  if (group == SettingGroup::world) setting_control(ui, stack, setting_named("engine"), wanted);
  if (group == SettingGroup::load && with_device) device_control(ui, stack, view, wanted);
  group_controls(ui, stack, group, view, wanted);
  if (group == SettingGroup::display)
    group_controls(ui, stack, SettingGroup::overlays, view, wanted);
  if (group != SettingGroup::load) return;
  choose_capture_button(ui, stack, wishes.actions);
  clear_load_button(ui, stack, view.settings, wishes.actions);
}

}  // namespace looplab
