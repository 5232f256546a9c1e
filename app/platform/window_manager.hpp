// Asks the X server whether a window manager is running, which SDL does not tell.
#pragma once

struct SDL_Window;

namespace looplab {

/// False on a bare X server, where nothing acts on a request for full screen. True on Wayland.
bool has_window_manager(SDL_Window* window);

}  // namespace looplab
