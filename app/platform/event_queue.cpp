#include "app/platform/event_queue.hpp"

#include <algorithm>

namespace looplab {
namespace {

constexpr std::size_t usual_events = 256;

/// Enter, Backspace, arrows, Ctrl+A and the like; not a key that only makes a character.
bool edits_text(const SDL_KeyboardEvent& key) {
  const SDL_Keycode code = key.keysym.sym;
  const bool character =
      (code >= SDLK_SPACE && code < SDLK_DELETE) || (code >= SDLK_KP_1 && code <= SDLK_KP_PERIOD);
  const bool modifier = code >= SDLK_LCTRL && code <= SDLK_RGUI;
  return !modifier && (!character || (key.keysym.mod & KMOD_CTRL) != 0);
}

}  // namespace

EventQueue::EventQueue() {
  waiting_.reserve(usual_events);
  taken_.reserve(usual_events);
}

void EventQueue::push(const SDL_Event& event) { waiting_.push_back(event); }

std::span<const SDL_Event> EventQueue::take_for_frame(bool typing) {
  taken_.clear();
  bool has_text = false;
  for (const SDL_Event& event : waiting_) {
    const bool button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const bool edit = event.type == SDL_KEYDOWN && typing && edits_text(event.key);
    if ((button || edit) && has_text) break;  // the characters go in first

    taken_.push_back(event);
    has_text = has_text || (typing && event.type == SDL_TEXTINPUT);
    if (edit) keys_down_.push_back(event.key.keysym.scancode);
    const bool edit_ends =
        event.type == SDL_KEYUP && std::erase(keys_down_, event.key.keysym.scancode) > 0;
    if (button || edit || edit_ends || event.type == SDL_MOUSEWHEEL) break;
  }
  // A run of wheel clicks at one place adds up, and needs no frame each.
  while (!taken_.empty() && taken_.back().type == SDL_MOUSEWHEEL &&
         taken_.size() < waiting_.size() && waiting_[taken_.size()].type == SDL_MOUSEWHEEL) {
    taken_.push_back(waiting_[taken_.size()]);
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(taken_));
  return taken_;
}

}  // namespace looplab
