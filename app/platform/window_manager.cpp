#include "app/platform/window_manager.hpp"

#include <SDL_syswm.h>
#include <X11/Xlib.h>

namespace looplab {

bool has_window_manager(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  if (SDL_GetWindowWMInfo(window, &system) == SDL_FALSE || system.subsystem != SDL_SYSWM_X11)
    return true;
  // A window manager is the one client that intercepts requests to move and map windows.
  XWindowAttributes root{};
  XGetWindowAttributes(system.info.x11.display, XDefaultRootWindow(system.info.x11.display), &root);
  return (root.all_event_masks & SubstructureRedirectMask) != 0;
}

}  // namespace looplab
