#include "app/platform/keyboard.hpp"

namespace looplab {
namespace {

bool layout_has(SDL_Keycode key) { return SDL_GetScancodeFromKey(key) != SDL_SCANCODE_UNKNOWN; }

/// The Japanese layout has + as Shift and semicolon, and ^ where a US keyboard has it.
bool is_japanese_plus(const SDL_Keysym& key) {
  return key.scancode == SDL_SCANCODE_SEMICOLON && key.sym == SDLK_SEMICOLON &&
         SDL_GetKeyFromScancode(SDL_SCANCODE_EQUALS) == SDLK_CARET;
}

}  // namespace

SDL_Keycode shortcut_key(const SDL_Keysym& key) {
  const SDL_Scancode place = key.scancode;
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) return key.sym;
  if (place == SDL_SCANCODE_0) return SDLK_0;
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9) return SDLK_1 + (place - SDL_SCANCODE_1);
  if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
    const SDL_Keycode letter = SDLK_a + (place - SDL_SCANCODE_A);
    return layout_has(letter) ? key.sym : letter;
  }
  // The French minus sign is on the 6, which is taken.
  if (place == SDL_SCANCODE_MINUS && key.sym == SDLK_RIGHTPAREN) return SDLK_MINUS;
  if (is_japanese_plus(key)) return SDLK_PLUS;
  if (key.sym > SDLK_DELETE) {
    if (place == SDL_SCANCODE_COMMA) return SDLK_COMMA;
    if (place == SDL_SCANCODE_PERIOD) return SDLK_PERIOD;
  }
  return key.sym;
}

}  // namespace looplab
