// <windows.h>, and what its callers here share. Its macros are why no other header includes it.
#pragma once

#include <windows.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace looplab::os {

struct CloseIfOpen {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) ::CloseHandle(handle);
  }
};
using Handle = std::unique_ptr<void, CloseIfOpen>;

/// As on Linux, a file that we have open can still be read, written and removed by others.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline std::error_code last_error() {
  return {static_cast<int>(::GetLastError()), std::system_category()};
}

inline std::chrono::nanoseconds duration_of(FILETIME time) {
  const auto units = static_cast<std::int64_t>(time.dwHighDateTime) << 32 | time.dwLowDateTime;
  return units * std::chrono::nanoseconds(100);
}

/// The text from a call that takes a buffer and its size, and returns the length that it wrote or
/// else the size that it needs. Empty if it fails.
template <class Call>
std::wstring text_from(Call call) {
  constexpr DWORD longest_path = 32'768;
  std::wstring text(longest_path, L'\0');
  const DWORD length = call(text.data(), longest_path);
  return text.substr(0, length < longest_path ? length : 0);
}

/// From UTF-8. Invalid bytes become U+FFFD.
std::wstring to_utf16(std::string_view text);

/// The real name of an open file. Empty for a pipe or a device.
std::filesystem::path path_of(HANDLE file);

}  // namespace looplab::os
