#include "app/platform/window.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <fmt/core.h>

#include "app/platform/browser.hpp"
#include "app/platform/off_screen.hpp"
#include "app/platform/window_system.hpp"
#include "engine/core/error.hpp"
#include "engine/core/log.hpp"
#include "engine/core/utf8.hpp"

namespace looplab {
namespace {

Error no_window(std::string_view why) {
  return {ErrorCode::no_window,
          fmt::format("{}; `looplab run` does the same run with no window", why)};
}

Error no_opengl(std::string_view cause) {
  return no_window(fmt::format(
      "cannot open a window with OpenGL 3.3 ({}). Install or update the graphics driver, or in a "
      "virtual machine turn on 3D acceleration",
      cause));
}

/// Short, and valid UTF-8. Wayland ends the connection on a message over 4096 bytes.
std::string fit_for_title(const std::string& text) {
  constexpr std::size_t longest_title = 1000;
  return cut_to(text, longest_title);
}

}  // namespace

Browser* browser() { return nullptr; }

const char* shader_preamble() { return "#version 330 core\n"; }

void place_text_input(const SDL_Rect& field) {
  if (field.w > 0) SDL_SetTextInputRect(&field);
}

Window::Video::Video() {
  const char* choice = SDL_getenv("SDL_VIDEODRIVER");
  const bool driver_chosen = choice != nullptr && *choice != '\0';
  if (!driver_chosen && !may_have_a_display()) {
    throw no_window("there is no display to open a window on");
  }
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");  // window units follow Windows' display scale
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");          // or Windows shows no list of candidates
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    throw no_window(fmt::format("cannot open the display: {}", SDL_GetError()));
  }
  // When no real driver works, SDL quietly falls back to one that shows nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (!driver_chosen && (driver == "offscreen" || driver == "dummy")) {
    SDL_Quit();
    throw no_window("cannot open the display");
  }
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const std::string& title, WindowSize size)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow(
      fit_for_title(title).c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
      size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) throw no_opengl(SDL_GetError());
  // On Windows with no graphics driver, SDL reports success with a context of OpenGL 1.1.
  if (const int version = epoxy_gl_version(); version < 33)
    throw no_opengl(fmt::format("the driver has only {}.{}", version / 10, version % 10));
  watch_for_holds(window_.get(), tell_of_hold_);
  SDL_SetWindowMinimumSize(window_.get(), smallest_window.width, smallest_window.height);
  set_title(title);
  set_vsync(false);
  log(LogLevel::info, fmt::format("window on {}, drawn by {}", SDL_GetCurrentVideoDriver(),
                                  reinterpret_cast<const char*>(glGetString(GL_RENDERER))));
}

void Window::fit_screen() { keep_on_screen(window_.get()); }

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

float Window::pixels_per_unit() const {
  int width = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, nullptr);
  return width > 0 && size().x > 0 ? static_cast<float>(width) / size().x : 1;
}

float Window::units_per_point() const { return 1; }

bool Window::wait_for_event(int ms) { return SDL_WaitEventTimeout(nullptr, ms) != 0; }

void Window::set_title(const std::string& title) {
  set_window_title(window_.get(), fit_for_title(title));
}

void Window::set_full_screen(bool on) {
  if (!has_window_manager(window_.get())) {
    cover_display(on);
    return;
  }
  // The window manager restores the window's place. SDL would be off by the title bar.
  SDL_Window* window = window_.get();
  if (on) {
    // Going from full screen straight to maximised, libdecor 0.1 leaves no room for its title bar,
    // and the compositor ends the connection for that.
    maximise_again_ = SDL_GetCurrentVideoDriver() == std::string_view("wayland") &&
                      (SDL_GetWindowFlags(window) & SDL_WINDOW_MAXIMIZED) != 0;
    if (maximise_again_) SDL_RestoreWindow(window);
  }
  SDL_SetWindowFullscreen(window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::cover_display(bool on) {
  SDL_Window* window = window_.get();
  SDL_Rect place = windowed_;
  if (on) {
    SDL_GetWindowPosition(window, &windowed_.x, &windowed_.y);
    SDL_GetWindowSize(window, &windowed_.w, &windowed_.h);
    if (SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &place) != 0) place = windowed_;
  } else {
    SDL_SetWindowFullscreen(window, 0);
  }
  SDL_SetWindowSize(window, place.w, place.h);
  SDL_SetWindowPosition(window, place.x, place.y);
  if (on) SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool Window::set_vsync(bool on) { return SDL_GL_SetSwapInterval(on ? 1 : 0) == 0 || !on; }

Image Window::read_pixels() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  return read_drawn_pixels(width, height);
}

int Window::refresh_rate() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate;
}

void Window::present() {
  SDL_GL_SwapWindow(window_.get());
  // Mesa returns at once, and waits for the refresh when something is next drawn. Drawing now keeps
  // that wait out of the next frame's work.
  if (SDL_GL_GetSwapInterval() != 0) glClear(GL_COLOR_BUFFER_BIT);
  // Weston 14 will not maximise a window until it has had a frame that is not full screen.
  if (maximise_again_ && (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) == 0) {
    maximise_again_ = false;
    SDL_MaximizeWindow(window_.get());
  }
}

}  // namespace looplab
