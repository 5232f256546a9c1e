// The window as a canvas that this thread draws on. SDL's window is only a size and a queue of
// events.
#include "app/platform/window.hpp"

#include <SDL.h>
#include <emscripten/html5.h>

#include "app/platform/off_screen.hpp"
#include "app/platform/web/screen.hpp"
#include "app/platform/window_system.hpp"
#include "engine/core/error.hpp"
#include "engine/os/web/page.hpp"

namespace looplab {
namespace {

constexpr const char* canvas = "#canvas";

}  // namespace

const char* shader_preamble() { return "#version 300 es\nprecision highp float;\n"; }

void follow_screen() {
  const Screen& now = screen();
  const int width = std::max(now.width.load(), 1);
  const int height = std::max(now.height.load(), 1);
  if (now.window->size() == Vec2{static_cast<float>(width), static_cast<float>(height)}) return;
  emscripten_set_canvas_element_size(canvas, width, height);
  SDL_SetWindowSize(now.window->handle(), width, height);
}

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");  // that window never has the focus
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw Error(ErrorCode::no_window, SDL_GetError());
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const std::string& title, WindowSize /*size*/)
    : window_(SDL_CreateWindow("", 0, 0, 1, 1, 0), SDL_DestroyWindow), context_(nullptr, nullptr) {
  EmscriptenWebGLContextAttributes wanted{};
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.depth = wanted.antialias = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(canvas, &wanted);
  if (context == 0) throw Error(ErrorCode::no_window, "the browser has refused WebGL 2");
  emscripten_webgl_make_context_current(context);
  screen().window = this;
  follow_screen();
  set_title(title);
}

void Window::fit_screen() {}

Vec2 Window::size() const {
  SDL_Point size{};
  SDL_GetWindowSize(window_.get(), &size.x, &size.y);
  return {static_cast<float>(size.x), static_cast<float>(size.y)};
}

float Window::pixels_per_unit() const { return 1; }
float Window::units_per_point() const { return screen().density; }

// The browser's next call for a frame is the wait.
bool Window::wait_for_event(int /*ms*/) { return SDL_PollEvent(nullptr) != 0; }

void Window::set_title(const std::string& title) { os::web::tell({"title", title}); }
void Window::set_full_screen(bool on) {
  os::web::tell({.what = "fullScreen", .first = on ? 1.0 : 0});
}

bool Window::set_vsync(bool on) {
  screen().vsync = on;
  return true;
}

int Window::refresh_rate() const { return static_cast<int>(std::lround(screen().refresh_hz)); }

Image Window::read_pixels() const {
  return read_drawn_pixels(static_cast<int>(size().x), static_cast<int>(size().y));
}

// The browser takes the picture when this thread returns to it.
void Window::present() {
  if (!SDL_HasClipboardText()) return;
  const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
  os::web::tell({"copy", copied.get()});
  SDL_SetClipboardText("");  // what is pasted arrives as typing
}

void place_text_input(const SDL_Rect& field) {
  os::web::tell({"type", field.w > 0 ? "on" : "off", static_cast<double>(field.x),
                 static_cast<double>(field.y + field.h)});
}

void show_failure(const std::string& message) { os::web::tell({"fail", message}); }

std::vector<std::filesystem::path> standard_fonts(bool /*monospace*/) { return {}; }

}  // namespace looplab
