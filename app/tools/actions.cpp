#include "app/tools/actions.hpp"

#include <algorithm>

#include "app/platform/browser.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

using enum Action;

constexpr std::array table{
    Shortcut{switch_mode, {SDLK_m}, "M", "One thread or two"},
    Shortcut{next_policy, {SDLK_s}, "S", "Next step policy"},
    Shortcut{more_overload, {SDLK_UP}, "↑", "More overload", true},
    Shortcut{less_overload, {SDLK_DOWN}, "↓", "Less overload", true},
    Shortcut{more_objects, {SDLK_RIGHT}, "→", "More objects", true},
    Shortcut{fewer_objects, {SDLK_LEFT}, "←", "Fewer objects", true},
    Shortcut{clear_load, {SDLK_0, SDLK_KP_0}, "0", "Clear all load"},
    Shortcut{toggle_ccd, {SDLK_c}, "C", "Continuous collision"},
    Shortcut{toggle_pause, {SDLK_SPACE}, "Space", "Pause or resume"},
    Shortcut{step_once, {SDLK_n, SDLK_PERIOD}, "N", "Take a single step", true},
    Shortcut{step_back, {SDLK_b, SDLK_COMMA}, "B", "Step back in a replay", true},
    Shortcut{reset, {SDLK_r}, "R", "Reset the world"},
    Shortcut{zoom_in, {SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, "+", "Zoom in", true},
    Shortcut{zoom_out, {SDLK_MINUS, SDLK_KP_MINUS}, "−", "Zoom out", true},
    Shortcut{fit_view, {SDLK_f, SDLK_HOME}, "F", "Fit the scene in view"},
    Shortcut{zoom_to_selection, {SDLK_t}, "T", "Zoom to the selection"},
    Shortcut{export_csv, {SDLK_e}, "E", "Export everything at once"},
    Shortcut{export_as, {SDLK_e}, "Ctrl+E", "Export CSV…", false, true},
    Shortcut{save_recording, {SDLK_v}, "V", "Save a recording"},
    Shortcut{screenshot, {SDLK_p, SDLK_F12}, "P", "Save a screenshot"},
    Shortcut{toggle_help, {SDLK_h, SDLK_F1, SDLK_SLASH}, "H", "Help and keys"},
    Shortcut{dismiss, {SDLK_ESCAPE}, "Esc", "Close, cancel, deselect"},
    Shortcut{show_lessons, {SDLK_F2}, "F2", "Lessons"},
    Shortcut{choose_scene, {SDLK_F3}, "F3", "Choose a scene…"},
    Shortcut{toggle_play, {SDLK_F4}, "F4", "Play the scene, or stop"},
    Shortcut{toggle_presentation, {SDLK_F5, SDLK_F11}, "F5", "Presentation mode"},
    Shortcut{switch_theme, {SDLK_F6}, "F6", "Light or dark theme"},
    Shortcut{next_language, {SDLK_F7}, "F7", "Next language"},
    Shortcut{new_scene, {SDLK_n}, "Ctrl+N", "New scene", false, true},
    Shortcut{open_scene, {SDLK_o}, "Ctrl+O", "Open…", false, true},
    Shortcut{open_capture, {SDLK_o}, "Ctrl+Shift+O", "Open a capture…", false, true, true},
    Shortcut{save_scene, {SDLK_s}, "Ctrl+S", "Save the scene", false, true},
    Shortcut{save_scene_as, {SDLK_s}, "Ctrl+Shift+S", "Save the scene as", false, true, true},
    Shortcut{save_handout, {SDLK_h}, "Ctrl+H", "Save a handout", false, true},
    Shortcut{undo, {SDLK_z}, "Ctrl+Z", "Undo", true, true},
    Shortcut{redo, {SDLK_y}, "Ctrl+Y", "Redo", true, true},
    Shortcut{select_all, {SDLK_a}, "Ctrl+A", "Select all", false, true},
    Shortcut{cut, {SDLK_x}, "Ctrl+X", "Cut", false, true},
    Shortcut{copy, {SDLK_c}, "Ctrl+C", "Copy", false, true},
    Shortcut{paste, {SDLK_v}, "Ctrl+V", "Paste", false, true},
    Shortcut{mirror, {SDLK_f}, "Ctrl+F", "Mirror", false, true},
    Shortcut{merge, {SDLK_g}, "Ctrl+G", "Join into one body", false, true},
    Shortcut{duplicate, {SDLK_d}, "Ctrl+D", "Duplicate", false, true},
    Shortcut{remove, {SDLK_DELETE, SDLK_BACKSPACE}, "Del", "Delete"},
};

std::vector<Shortcut> offered_shortcuts() {
  std::vector<Shortcut> all(table.begin(), table.end());
  if (browser() == nullptr) {
    all.push_back({quit, {SDLK_q}, "Ctrl+Q", "Quit", false, true});
    return all;
  }
  // Browsers keep Ctrl+N. The page passes Alt with a letter on as Ctrl.
  std::ranges::find(all, new_scene, &Shortcut::action)->key_name = "Alt+N";
  all.push_back({copy_link, {SDLK_k}, "Ctrl+K", "Copy link", false, true});
  all.push_back({open_manual, {SDLK_m}, "Alt+M", "Open the manual", false, true});
  return all;
}

/// A tenth of the slider, and no farther than its end.
void nudge(std::string_view name, int sign, Settings& settings) {
  const Setting& setting = setting_named(name);
  const double now = setting.get(settings);
  const double next = now + sign * (setting.slider.high - setting.slider.low) / 10;
  setting.set(settings, std::clamp(next, std::min(setting.slider.low, now),
                                   std::max(setting.slider.high, now)));
}

void cycle(std::string_view name, Settings& settings) {
  const Setting& setting = setting_named(name);
  const auto next = static_cast<std::size_t>(setting.get(settings)) + 1;
  setting.set(settings, static_cast<double>(next % setting.choices.size()));
}

}  // namespace

std::span<const Shortcut> shortcuts() {
  static const std::vector<Shortcut> all = offered_shortcuts();
  return all;
}

bool is_offered(Action action) {
  return std::ranges::count(shortcuts(), action, &Shortcut::action) != 0;
}

const Shortcut& shortcut_for(Action action) {
  return *std::ranges::find(shortcuts(), action, &Shortcut::action);
}

std::optional<Action> action_for(const KeyPress& press) {
  if (press.key == SDLK_UNKNOWN) return std::nullopt;
  if (press.ctrl && press.shift && press.key == SDLK_z) return redo;
  for (const Shortcut& shortcut : shortcuts()) {
    if (std::ranges::count(shortcut.keys, press.key) != 0 && shortcut.ctrl == press.ctrl &&
        (!press.ctrl || shortcut.shift == press.shift) && (shortcut.repeats || !press.repeat)) {
      return shortcut.action;
    }
  }
  return std::nullopt;
}

bool changes_settings(Action action) {
  constexpr std::array actions{switch_mode,  next_policy,   more_overload, less_overload,
                               more_objects, fewer_objects, clear_load,    toggle_ccd};
  return std::ranges::count(actions, action) != 0;
}

void apply_to_settings(Action action, Settings& settings) {
  if (action == switch_mode)
    settings.mode = settings.mode == Mode::multi ? Mode::single : Mode::multi;
  if (action == next_policy) cycle("step", settings);
  if (action == toggle_ccd) cycle("ccd", settings);
  if (action == more_overload) nudge("overload", +1, settings);
  if (action == less_overload) nudge("overload", -1, settings);
  if (action == more_objects) nudge("objects", +1, settings);
  if (action == fewer_objects) nudge("objects", -1, settings);
  if (action == clear_load) settings = settings.without_load();
}

}  // namespace looplab
