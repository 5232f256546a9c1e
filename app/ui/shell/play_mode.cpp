#include "app/ui/shell/play_mode.hpp"

namespace looplab {

void PlayMode::begin_frame() {
  state_.heard.reset();
  deliver();
  if (input_.take_escape()) {
    state_.playing = false;
    state_.listener.clear();
  }
  state_.has_controller = input_.has_controller();
  offered_ = std::exchange(state_.offered, {});
  state_.screen_keys.clear();
  state_.listener_shown = false;
}

bool PlayMode::start_with(const KeyPress& press) {
  constexpr std::array arrows{SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN};
  const std::optional<Input> input = input_of_key(press.key);
  if (press.ctrl || std::ranges::count(arrows, press.key) == 0 || !input || !offered_[*input])
    return false;
  toggled_ = !state_.playing;
  starting_key_ = press.key;
  return true;
}

void PlayMode::deliver() {
  constexpr int firm_percent = 50;  // a stick that is pushed one way also strays along the other
  for (const InputChange change : input_.take_changes()) {
    if (played_ != nullptr) {
      played_->press(change);
    } else if (!state_.heard && change.percent >= firm_percent) {
      state_.heard = change.input;
    }
  }
}

void PlayMode::end_frame(Ui& ui, Page& page, bool dialog_is_open) {
  if (!state_.listener_shown || dialog_is_open) state_.listener.clear();
  const bool listening = !state_.listener.empty();
  const bool possible = state_.offered.any() && !dialog_is_open && !listening;
  if (std::exchange(toggled_, false) && !dialog_is_open) {
    state_.playing = !state_.playing && possible;
    if (state_.playing) page.start_playing();
    if (state_.offered.none())
      ui.warn("Nothing here is bound to a key. Choose a game under Scenes.");
  }
  if (!possible || page.paused() || (played_ != nullptr && played_ != &page)) stop();

  if (played_ != nullptr && !state_.playing) {
    input_.capture({});
    deliver();
  }
  played_ = state_.playing ? &page : nullptr;
  input_.capture(state_.playing ? state_.offered : listening ? InputSet().set() : InputSet());
  input_.set_screen_keys(state_.screen_keys);
  if (const auto key = std::exchange(starting_key_, {})) input_.press_if_down(*key);
  ui.landmarks.state("playing", state_.playing ? "yes" : "no");
  ui.landmarks.state("listening", listening ? "yes" : "no");
}

}  // namespace looplab
