#include "app/platform/text_input.hpp"

#include <SDL.h>

#include <algorithm>

#include "app/platform/window.hpp"

namespace looplab {

TextInput::TextInput() {
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");  // or a composition comes in pieces
  SDL_StopTextInput();
  SDL_AddEventWatch(start_on_click, this);
}

TextInput::~TextInput() { SDL_DelEventWatch(start_on_click, this); }

// In a slow frame, a click on a field and the keys after it are read together, and SDL makes no
// text from keys while text input is off. SDL calls a watch before it reads the next event.
int TextInput::start_on_click(void* self, SDL_Event* event) {
  if (event->type != SDL_MOUSEBUTTONDOWN || SDL_IsTextInputActive()) return 0;
  const SDL_Point pointer{event->button.x, event->button.y};
  if (std::ranges::any_of(static_cast<TextInput*>(self)->fields_,
                          [&](const SDL_Rect& field) { return SDL_PointInRect(&pointer, &field); }))
    SDL_StartTextInput();
  return 0;
}

bool TextInput::take(const SDL_Event& event) {
  if (event.type == SDL_TEXTINPUT) composition_.clear();
  if (event.type == SDL_TEXTEDITING) composition_ = event.edit.text;
  if (event.type == SDL_TEXTEDITING_EXT) {
    composition_ = event.editExt.text;
    SDL_free(event.editExt.text);
  }
  return event.type == SDL_TEXTEDITING || event.type == SDL_TEXTEDITING_EXT;
}

void TextInput::begin_frame() {
  fields_.clear();
  typing_ = false;
}

void TextInput::add_field(SDL_Rect place, bool focused) {
  fields_.push_back(place);
  if (!focused) return;
  typing_ = true;
  if (!SDL_IsTextInputActive()) SDL_StartTextInput();
  if (SDL_RectEquals(&place, &focused_)) return;
  focused_ = place;
  // The input method's list of candidates goes below this, so it includes the composition's row.
  place.h *= 2;
  place_text_input(place);
}

void TextInput::end_frame(bool click_waits) {
  if (typing_ || click_waits || !SDL_IsTextInputActive()) return;
  SDL_StopTextInput();
  composition_.clear();
  focused_ = {};
  place_text_input(focused_);
}

}  // namespace looplab
