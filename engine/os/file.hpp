// An open file, with the operations that the standard library lacks. One thread at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

namespace looplab::os {

class File {
 public:
  enum class Mode {
    create_new,  ///< fails with `file_exists` if there is one
    write,       ///< from the start, keeping what is there
    append,
  };

  /// For writing. If that fails, it sets `problem` and is not open.
  File(const std::filesystem::path& path, Mode mode, std::error_code& problem);
  /// For writing and reading, in `folder`. It is gone once it is closed, even by a crash.
  static File temporary(const std::filesystem::path& folder, std::error_code& problem);

  File(File&& other) noexcept
      : handle_(std::exchange(other.handle_, closed)), appends_(other.appends_) {}
  File& operator=(File&&) = delete;
  ~File();

  /// After a failure, a part may have been written.
  std::error_code write(std::string_view bytes) const;
  /// Waits until the disk has all that was written.
  std::error_code sync() const;
  /// Fills `block` from `offset`. Another thread may write meanwhile.
  std::error_code read_at(std::int64_t offset, std::span<char> block) const;
  /// Shortens it, and goes on writing from there. A pipe or a device stays as it is.
  std::error_code truncate(std::int64_t size) const;
  /// 0 for a pipe or a device.
  std::int64_t size() const;
  /// False if another File holds the lock. It lasts until this one is closed.
  bool try_lock() const;

 private:
  static constexpr std::intptr_t closed = -1;

  explicit File(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;  ///< a descriptor, Windows' HANDLE, or the page's number for it
  bool appends_ = false;  ///< Windows needs telling at each write
};

/// Whether a File, in any process, has that file locked.
bool is_locked(const std::filesystem::path& path);
/// Why this user may not write to that file, if so.
std::error_code check_writable(const std::filesystem::path& path);
/// Within one drive. If `to` exists, it is replaced in one step.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// For a file that `move_file` has put in place, which a browser also has in its storage.
std::error_code remove_file(const std::filesystem::path& path);

}  // namespace looplab::os
