#include "app/platform/window_system.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>

#include <memory>

namespace looplab {
namespace {

bool is_set(const char* variable) {
  const char* value = SDL_getenv(variable);
  return value != nullptr && *value != '\0';
}

/// A window on an X server.
class X11Window {
 public:
  explicit X11Window(SDL_Window* window) {
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11)
      return;
    display = system.info.x11.display;
    id = system.info.x11.window;
    // SDL has loaded Xlib by now. Linking to it would keep `looplab run` from a computer without
    // it.
    xlib_.reset(SDL_LoadObject("libX11.so.6"));
  }

  /// False under Wayland.
  explicit operator bool() const { return xlib_ != nullptr; }

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(SDL_LoadFunction(xlib_.get(), name));
  }

  ::Display* display = nullptr;
  ::Window id = 0;

 private:
  std::unique_ptr<void, void (*)(void*)> xlib_{nullptr, SDL_UnloadObject};
};

}  // namespace

bool may_have_a_display() { return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"); }

bool has_window_manager(SDL_Window* window) {
  const X11Window x11(window);
  if (!x11) return true;
  // A window manager is the one client that intercepts requests to move and map windows.
  XWindowAttributes root{};
  x11.function<decltype(XGetWindowAttributes)>("XGetWindowAttributes")(
      x11.display, DefaultRootWindow(x11.display), &root);
  return (root.all_event_masks & SubstructureRedirectMask) != 0;
}

// SDL converts the title by the C library's locale, and in the "C" locale labels its bytes as
// Latin-1. Window managers prefer this property, which is always UTF-8.
void set_window_title(SDL_Window* window, const std::string& title) {
  SDL_SetWindowTitle(window, title.c_str());
  const X11Window x11(window);
  if (!x11) return;
  auto* const atom = x11.function<decltype(XInternAtom)>("XInternAtom");
  x11.function<decltype(XChangeProperty)>("XChangeProperty")(
      x11.display, x11.id, atom(x11.display, "_NET_WM_NAME", False),
      atom(x11.display, "UTF8_STRING", False), 8, PropModeReplace,
      reinterpret_cast<const unsigned char*>(title.data()), static_cast<int>(title.size()));
}

// Here the window manager places and moves a window, in a process of its own.
void keep_on_screen(SDL_Window* /*window*/) {}
void watch_for_holds(SDL_Window* /*window*/, const std::function<void()>& /*listener*/) {}

void show_failure(const std::string& /*message*/) {}

// Distributions have no font, and no folder for one, in common.
std::vector<std::filesystem::path> standard_fonts(bool /*monospace*/) { return {}; }

}  // namespace looplab
