#include "engine/os/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/os/windows/win32.hpp"

namespace looplab::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_transfer = 1 << 30;

HANDLE handle_of(std::intptr_t file) {
  return reinterpret_cast<HANDLE>(file);  // NOLINT(performance-no-int-to-ptr)
}

std::error_code error_unless(bool succeeded) {
  return succeeded ? std::error_code() : last_error();
}

std::intptr_t open_shared(const fs::path& path, DWORD access, DWORD disposition, DWORD flags) {
  // What follows a colon would name a hidden stream within a file that looks empty.
  if (path.filename().native().find(L':') != std::wstring::npos) {
    ::SetLastError(ERROR_INVALID_NAME);
    return reinterpret_cast<std::intptr_t>(INVALID_HANDLE_VALUE);
  }
  return reinterpret_cast<std::intptr_t>(
      ::CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr));
}

OVERLAPPED at_offset(std::int64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

// A lock on Windows also keeps others from reading those bytes, so ours is on one that no file has.
OVERLAPPED lock_byte() { return at_offset(std::int64_t{1} << 62); }

/// A file system without locks cannot tell, and is given the benefit of the doubt.
bool take_lock(HANDLE file, DWORD kind) {
  OVERLAPPED place = lock_byte();
  return ::LockFileEx(file, kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0 ||
         ::GetLastError() != ERROR_LOCK_VIOLATION;
}

/// Closing the file would release it too, but Windows does not promise when.
void release_lock(HANDLE file) {
  OVERLAPPED place = lock_byte();
  ::UnlockFileEx(file, 0, 1, 0, &place);
}

}  // namespace

File::File(const fs::path& path, Mode mode, std::error_code& problem)
    : handle_(open_shared(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                          mode == Mode::create_new ? CREATE_NEW : OPEN_ALWAYS,
                          FILE_ATTRIBUTE_NORMAL)),
      appends_(mode == Mode::append) {
  problem = error_unless(handle_ != closed);
}

File File::temporary(const fs::path& folder, std::error_code& problem) {
  for (;;) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    const fs::path path = folder / fmt::format("looplab-{}-{}.tmp", ::GetCurrentThreadId(), now);
    File file(open_shared(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                          FILE_ATTRIBUTE_NORMAL | FILE_FLAG_DELETE_ON_CLOSE));
    problem = error_unless(file.handle_ != closed);
    file.appends_ = true;  // because `read_at` moves the file's position
    if (problem != std::errc::file_exists) return file;
  }
}

File::~File() {
  if (handle_ == closed) return;
  if (::GetFileType(handle_of(handle_)) == FILE_TYPE_DISK) release_lock(handle_of(handle_));
  ::CloseHandle(handle_of(handle_));
}

std::error_code File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    OVERLAPPED end = at_offset(-1);  // which stands for the end of the file
    DWORD written = 0;
    if (::WriteFile(handle_of(handle_), bytes.data(),
                    static_cast<DWORD>(std::min(bytes.size(), largest_transfer)), &written,
                    appends_ ? &end : nullptr) == 0)
      return last_error();
    bytes.remove_prefix(written);
  }
  return {};
}

std::error_code File::sync() const {
  return error_unless(::FlushFileBuffers(handle_of(handle_)) != 0);
}

std::error_code File::read_at(std::int64_t offset, std::span<char> block) const {
  while (!block.empty()) {
    OVERLAPPED place = at_offset(offset);
    DWORD count = 0;
    if (::ReadFile(handle_of(handle_), block.data(),
                   static_cast<DWORD>(std::min(block.size(), largest_transfer)), &count,
                   &place) == 0)
      return last_error();
    if (count == 0) return std::make_error_code(std::errc::io_error);
    block = block.subspan(count);
    offset += count;
  }
  return {};
}

std::error_code File::truncate(std::int64_t size) const {
  HANDLE file = handle_of(handle_);
  if (::GetFileType(file) != FILE_TYPE_DISK) return {};
  // SetEndOfFile would cut at the file's position, which another thread's `read_at` can move.
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = size;
  return error_unless(::SetFileInformationByHandle(file, FileEndOfFileInfo, &end, sizeof end) !=
                          0 &&
                      ::SetFilePointerEx(file, end.EndOfFile, nullptr, FILE_BEGIN) != 0);
}

std::int64_t File::size() const {
  LARGE_INTEGER size{};
  HANDLE file = handle_of(handle_);
  return ::GetFileType(file) == FILE_TYPE_DISK && ::GetFileSizeEx(file, &size) != 0 ? size.QuadPart
                                                                                    : 0;
}

bool File::try_lock() const { return take_lock(handle_of(handle_), LOCKFILE_EXCLUSIVE_LOCK); }

bool is_locked(const fs::path& path) {
  const Handle file(handle_of(open_shared(path, GENERIC_READ, OPEN_EXISTING, 0)));
  if (file.get() == INVALID_HANDLE_VALUE) return false;
  if (!take_lock(file.get(), 0)) return true;
  release_lock(file.get());
  return false;
}

std::error_code check_writable(const fs::path& path) {
  const Handle file(handle_of(open_shared(path, GENERIC_WRITE, OPEN_EXISTING, 0)));
  // Whoever has it open may be gone in a moment; see `move_file`.
  return error_unless(file.get() != INVALID_HANDLE_VALUE ||
                      ::GetLastError() == ERROR_SHARING_VIOLATION);
}

// Windows cannot replace a file that anyone has open, and virus scanners and the search index
// briefly open every file that has just been written.
std::error_code move_file(const fs::path& from, const fs::path& to) {
  constexpr int most_tries = 25;
  constexpr DWORD pause_ms = 20;
  for (int tries = 1;; ++tries) {
    const std::error_code problem =
        error_unless(::MoveFileExW(from.c_str(), to.c_str(),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0);
    if (problem.value() != ERROR_ACCESS_DENIED && problem.value() != ERROR_SHARING_VIOLATION)
      return problem;
    // "Access is denied" would not tell the user to close their spreadsheet.
    if (tries == most_tries) {
      const bool in_use = problem.value() == ERROR_SHARING_VIOLATION || !check_writable(to);
      return in_use ? std::error_code(ERROR_SHARING_VIOLATION, std::system_category()) : problem;
    }
    ::Sleep(pause_ms);
  }
}

std::error_code remove_file(const std::filesystem::path& path) {
  std::error_code problem;
  std::filesystem::remove(path, problem);
  return problem;
}

}  // namespace looplab::os
