#include "engine/os/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <optional>
#include <tuple>

#include "engine/os/windows/win32.hpp"

#ifdef __MINGW32__
// Windows' shells leave it to the program to expand *.json. This has MinGW's start-up code do so.
extern "C" {
int _dowildcard = -1;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
}
#endif

namespace looplab::os {
namespace {

std::atomic<bool> signalled = false;  // the handler can reach nothing but a global

/// Windows calls it on a new thread.
BOOL WINAPI on_console_event(DWORD event) {
  if (signalled.exchange(true)) return FALSE;
  // When the console is closed, the process ends as soon as this returns, or else after 5 s.
  if (event == CTRL_CLOSE_EVENT) ::Sleep(INFINITE);
  return TRUE;
}

HANDLE handle_of(std::FILE* stream) {
  const int descriptor = ::_fileno(stream);
  if (descriptor < 0) return INVALID_HANDLE_VALUE;
  return reinterpret_cast<HANDLE>(  // NOLINT(performance-no-int-to-ptr)
      ::_get_osfhandle(descriptor));
}

bool goes_nowhere(std::FILE* stream) {
  return ::GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN;
}

std::optional<DWORD> console_mode(std::FILE* stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(stream), &mode) != 0 ? std::optional(mode) : std::nullopt;
}

class StreamLock {
 public:
  explicit StreamLock(std::FILE* stream) : stream_(stream) { ::_lock_file(stream_); }
  StreamLock(const StreamLock&) = delete;
  StreamLock& operator=(const StreamLock&) = delete;
  ~StreamLock() { ::_unlock_file(stream_); }

 private:
  std::FILE* stream_;
};

// The C library would turn LF into CRLF, and a console would read its bytes in the code page of the
// user's language. Changing that code page can clear the screen, so a console is given UTF-16.
std::error_code write_to(std::FILE* stream, std::string_view text) {
  const StreamLock lock(stream);
  DWORD written = 0;
  if (console_mode(stream)) {
    const std::wstring wide = to_utf16(text);
    for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(written)) {
      if (::WriteConsoleW(handle_of(stream), rest.data(), static_cast<DWORD>(rest.size()), &written,
                          nullptr) == 0)
        return last_error();
    }
    return {};
  }
  for (; !text.empty(); text.remove_prefix(written)) {
    if (::WriteFile(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &written,
                    nullptr) == 0)
      return last_error();
  }
  return {};
}

}  // namespace

// A stream that was redirected stays so.
void prepare_standard_streams() {
  const bool lacks_output = goes_nowhere(stdout);
  const bool lacks_error = goes_nowhere(stderr);
  if (::AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  // For reading too, which asking for the console's mode needs.
  if (lacks_output) std::freopen("CONOUT$", "w+", stdout);
  if (lacks_error) std::freopen("CONOUT$", "w+", stderr);
}

std::error_code write_standard_output(std::string_view text) { return write_to(stdout, text); }
void write_standard_error(std::string_view text) { std::ignore = write_to(stderr, text); }

bool standard_error_goes_nowhere() { return goes_nowhere(stderr); }

// _isatty would also say yes to NUL.
bool standard_error_is_terminal() { return console_mode(stderr).has_value(); }

bool terminal_has_colours() {
  return (console_mode(stderr).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

int terminal_width() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (::GetConsoleScreenBufferInfo(handle_of(stderr), &screen) == 0) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

// Joining a console forgets the handlers, so `prepare_standard_streams` must come first.
void catch_interrupts() { ::SetConsoleCtrlHandler(on_console_event, TRUE); }

bool interrupted() { return signalled; }

// Even after >>, Windows writes at a position of the stream's own, and not at the file's end.
std::filesystem::path overwritten_by_standard_output() { return path_of(handle_of(stdout)); }

void discarding_standard_output(const std::function<void()>& noisy) {
  const StreamLock lock(stdout);
  std::fflush(stdout);
  const int output = ::_fileno(stdout);
  const int kept = goes_nowhere(stdout) ? -1 : ::_dup(output);
  const int nowhere = ::_open("NUL", _O_WRONLY);
  const bool diverted = kept >= 0 && nowhere >= 0 && ::_dup2(nowhere, output) == 0;
  noisy();
  std::fflush(stdout);
  if (diverted) ::_dup2(kept, output);
  for (const int descriptor : {nowhere, kept}) {
    if (descriptor >= 0) ::_close(descriptor);
  }
}

}  // namespace looplab::os
