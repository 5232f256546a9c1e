#include "app/platform/window_system.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <algorithm>

#include "engine/os/windows/win32.hpp"
// After <windows.h>, which it needs.
#include <commctrl.h>

namespace looplab {
namespace {

/// Windows handles each of these in a loop of its own, until the user lets go. WM_ENTERSIZEMOVE
/// would come too late, and not at all for a button of the title bar that is held down.
bool may_hold(UINT message, WPARAM first) {
  if (message != WM_SYSCOMMAND)
    return message == WM_NCLBUTTONDOWN || message == WM_NCRBUTTONDOWN || message == WM_NCRBUTTONUP;
  const WPARAM command = first & 0xFFF0;  // the other bits are Windows' own
  return command == SC_MOVE || command == SC_SIZE || command == SC_MOUSEMENU;
}

LRESULT CALLBACK notice_holds(HWND window, UINT message, WPARAM first, LPARAM second, UINT_PTR id,
                              DWORD_PTR listener) {
  // The listener's address also serves as the id of our timer, which no other will have.
  const auto& tell =  // NOLINTNEXTLINE(performance-no-int-to-ptr)
      *reinterpret_cast<const std::function<void()>*>(listener);
  if (message == WM_NCDESTROY) ::RemoveWindowSubclass(window, notice_holds, id);
  if (message == WM_TIMER && first == listener) {
    tell();
    return 0;
  }
  if (!may_hold(message, first)) return ::DefSubclassProc(window, message, first, second);

  tell();
  ::SetTimer(window, listener, USER_TIMER_MINIMUM, nullptr);
  const LRESULT result = ::DefSubclassProc(window, message, first, second);
  ::KillTimer(window, listener);
  tell();
  return result;
}

HWND handle_of(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  return SDL_GetWindowWMInfo(window, &system) == SDL_TRUE ? system.info.win.window : nullptr;
}

}  // namespace

bool may_have_a_display() { return true; }

bool has_window_manager(SDL_Window* /*window*/) { return true; }

void set_window_title(SDL_Window* window, const std::string& title) {
  SDL_SetWindowTitle(window, title.c_str());
}

// A laptop at 150% is often just 1280x720 units, and the title bar would be out of reach.
void keep_on_screen(SDL_Window* window) {
  RECT outer{};
  MONITORINFO screen{.cbSize = sizeof screen};
  HWND handle = handle_of(window);
  if (::GetWindowRect(handle, &outer) == 0 ||
      ::GetMonitorInfoW(::MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &screen) == 0)
    return;
  const RECT& room = screen.rcWork;
  if (outer.top >= room.top && outer.bottom <= room.bottom && outer.left >= room.left &&
      outer.right <= room.right)
    return;
  // Where it goes back to must be in reach too.
  ::MoveWindow(handle, room.left, room.top,
               std::min(outer.right - outer.left, room.right - room.left),
               std::min(outer.bottom - outer.top, room.bottom - room.top), TRUE);
  SDL_MaximizeWindow(window);
}

void watch_for_holds(SDL_Window* window, const std::function<void()>& listener) {
  ::SetWindowSubclass(handle_of(window), notice_holds, 0, reinterpret_cast<DWORD_PTR>(&listener));
}

void show_failure(const std::string& message) {
  ::MessageBoxW(nullptr, os::to_utf16(message).c_str(), L"Looplab",
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

std::vector<std::filesystem::path> standard_fonts(bool monospace) {
  const std::filesystem::path windows = os::text_from(
      [](wchar_t* text, DWORD size) { return ::GetSystemWindowsDirectoryW(text, size); });
  if (monospace) return {windows / "Fonts" / "consola.ttf"};
  // Latin and its neighbours, symbols, Japanese, Chinese, Korean, Thai, and India's scripts.
  std::vector<std::filesystem::path> files;
  for (const char* name : {"segoeui.ttf", "seguisym.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf",
                           "LeelawUI.ttf", "Nirmala.ttf"})
    files.push_back(windows / "Fonts" / name);
  return files;
}

}  // namespace looplab
