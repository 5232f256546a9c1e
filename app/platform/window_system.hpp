// What SDL does not hide of the difference between X11 or Wayland, and Windows. Main thread only.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

struct SDL_Window;

namespace looplab {

/// False if there is surely none to open a window on.
bool may_have_a_display();

/// False on a bare X server, where nothing acts on a request for full screen.
bool has_window_manager(SDL_Window* window);

/// `title` is UTF-8.
void set_window_title(SDL_Window* window, const std::string& title);

/// Maximises a window that is too large for its screen, where the system would not see to that.
void keep_on_screen(SDL_Window* window);

/// While the user holds a window's title bar, border or menu, Windows does not return from reading
/// events. `listener` is called when that begins and ends, and often in between. It must outlive
/// the window, and not throw.
void watch_for_holds(SDL_Window* window, const std::function<void()>& listener);

/// On Windows, where a program is usually started with no terminal to print to, shows a message box
/// and waits until it is closed.
void show_failure(const std::string& message);

/// Fonts that every such system comes with, and so can be trusted to be sound. The best comes
/// first.
std::vector<std::filesystem::path> standard_fonts(bool monospace);

}  // namespace looplab
