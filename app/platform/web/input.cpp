// The functions that site/input.js calls, on the page's thread. They put SDL's events straight into
// its queue, so that input arrives even in a frame that takes long.
#include <SDL.h>
#include <emscripten/em_macros.h>

#include "app/platform/web/screen.hpp"

namespace looplab {
namespace {

void post(SDL_Event event) {
  event.common.timestamp = SDL_GetTicks();
  SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);
}

void post_window_event(SDL_WindowEventID what) {
  post({.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)}});
}

}  // namespace

Screen& screen() {
  static Screen only;
  return only;
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void on_screen(int width, int height, float density, double refresh_hz,
                                    bool hidden) {
  Screen& now = screen();
  now.width = width;
  now.height = height;
  now.density = density;
  now.refresh_hz = refresh_hz;
  now.hidden = hidden;
  post_window_event(SDL_WINDOWEVENT_EXPOSED);  // which wakes a window that rests
}

EMSCRIPTEN_KEEPALIVE std::uint32_t frames_drawn() { return screen().frames; }

EMSCRIPTEN_KEEPALIVE void on_focus(bool gained) {
  post_window_event(gained ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST);
}

/// `place` is SDL's name for the key of a US keyboard. `character` is what this layout has there,
/// or 0 for the same.
EMSCRIPTEN_KEEPALIVE void on_key(bool down, const char* place, int character, bool repeat,
                                 bool ctrl, bool shift) {
  const SDL_Scancode scancode = SDL_GetScancodeFromName(place);
  const SDL_Keysym key{scancode, character != 0 ? character : SDL_GetKeyFromScancode(scancode),
                       static_cast<Uint16>((ctrl ? KMOD_LCTRL : 0) | (shift ? KMOD_LSHIFT : 0))};
  const Uint8 state = down ? SDL_PRESSED : SDL_RELEASED;
  // SDL keeps this only for its own video drivers' events.
  const_cast<Uint8*>(SDL_GetKeyboardState(nullptr))[scancode] = state;
  post({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                .state = state,
                .repeat = static_cast<Uint8>(repeat),
                .keysym = key}});
}

/// At most 31 bytes.
EMSCRIPTEN_KEEPALIVE void on_text(const char* text) {
  SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
  SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
  post(event);
}

EMSCRIPTEN_KEEPALIVE void on_composition(const char* text) {
  post({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text)}});
}

EMSCRIPTEN_KEEPALIVE void on_move(int x, int y) {
  post({.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
}
EMSCRIPTEN_KEEPALIVE void on_leave() { post_window_event(SDL_WINDOWEVENT_LEAVE); }

EMSCRIPTEN_KEEPALIVE void on_button(bool down, Uint8 button, int x, int y) {
  post({.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .button = button,
                   .state = static_cast<Uint8>(down ? SDL_PRESSED : SDL_RELEASED),
                   .x = x,
                   .y = y}});
}

EMSCRIPTEN_KEEPALIVE void on_wheel(int notches) {
  post({.wheel = {.type = SDL_MOUSEWHEEL, .y = notches, .preciseY = static_cast<float>(notches)}});
}

/// `change` is 0 for down, 1 for up and 2 for a move. The place is a share of the canvas.
EMSCRIPTEN_KEEPALIVE void on_finger(Uint32 change, int finger, float x, float y) {
  post({.tfinger = {
            .type = SDL_FINGERDOWN + change, .touchId = 1, .fingerId = finger, .x = x, .y = y}});
}

EMSCRIPTEN_KEEPALIVE void on_file(const char* name) {
  post({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(name)}});
}

}  // extern "C"

}  // namespace looplab
