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

}  // namespace

bool may_have_a_display() { return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"); }

bool has_window_manager(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11)
    return true;
  // SDL has loaded Xlib by now. Linking to it would keep `looplab run` from a computer without it.
  const std::unique_ptr<void, void (*)(void*)> xlib(SDL_LoadObject("libX11.so.6"),
                                                    SDL_UnloadObject);
  if (!xlib) return true;
  const auto get_attributes = reinterpret_cast<decltype(&XGetWindowAttributes)>(
      SDL_LoadFunction(xlib.get(), "XGetWindowAttributes"));
  // A window manager is the one client that intercepts requests to move and map windows.
  XWindowAttributes root{};
  get_attributes(system.info.x11.display, DefaultRootWindow(system.info.x11.display), &root);
  return (root.all_event_masks & SubstructureRedirectMask) != 0;
}

// Here the window manager places and moves a window, in a process of its own.
void keep_on_screen(SDL_Window* /*window*/) {}
void watch_for_holds(SDL_Window* /*window*/, const std::function<void()>& /*listener*/) {}

void show_failure(const std::string& /*message*/) {}

// Distributions have no font, and no folder for one, in common.
std::vector<std::filesystem::path> standard_fonts(bool /*monospace*/) { return {}; }

}  // namespace looplab
