// What a button or a key can ask for, and the keys that do. The help overlay is made from this.
#pragma once

#include <optional>
#include <span>

#include "app/platform/gui.hpp"
#include "engine/core/text.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

enum class Action {
  switch_mode,
  next_policy,
  more_overload,
  less_overload,
  more_objects,
  fewer_objects,
  clear_load,
  toggle_ccd,
  toggle_pause,
  step_once,
  step_back,
  save_recording,
  reset,
  zoom_in,
  zoom_out,
  fit_view,
  export_csv,
  screenshot,
  toggle_help,
  dismiss,
  quit,
  new_scene,
  open_scene,
  save_scene,
  save_scene_as,
  undo,
  redo,
  select_all,
  duplicate,
  remove,
  show_lessons,
  toggle_presentation,
  switch_theme,
  next_language,
  export_as,
  choose_scene,
  save_handout,
  open_capture,
  toggle_play,
  copy_link,
  open_manual,
  cut,
  copy,
  paste,
  mirror,
  merge,
  zoom_to_selection,
};

struct Shortcut {
  Action action;
  std::array<SDL_Keycode, 3> keys;
  TextView key_name;
  TextView help;
  bool repeats = false;
  bool ctrl = false;
  bool shift = false;  ///< matters only with `ctrl`
};

/// A desktop and a browser each lack a few.
std::span<const Shortcut> shortcuts();
bool is_offered(Action action);
/// Only for one that is offered.
const Shortcut& shortcut_for(Action action);
std::optional<Action> action_for(const KeyPress& press);

bool changes_settings(Action action);
/// Carries out an action that only changes settings, and ignores any other.
void apply_to_settings(Action action, Settings& settings);

}  // namespace looplab
