// An open file, with the operations that the standard library lacks. One thread at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>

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
  /// For writing and reading, in `folder`. It has no name, and is gone once it is closed.
  static File temporary(const std::filesystem::path& folder, std::error_code& problem);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  /// After a failure, a part may have been written.
  std::error_code write(std::string_view bytes) const;
  /// Waits until the disk has all that was written.
  std::error_code sync() const;
  /// Fills `block` from `offset`. Another thread may write meanwhile.
  std::error_code read_at(std::int64_t offset, std::span<char> block) const;
  /// Shortens it, and goes on writing from there. False for a pipe or a device.
  bool truncate(std::int64_t size) const;
  /// 0 for a pipe or a device.
  std::int64_t size() const;
  /// False if another File holds the lock. It lasts until this one is closed.
  bool try_lock() const;

 private:
  explicit File(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

/// Whether a File, in any process, has that file locked.
bool is_locked(const std::filesystem::path& path);
/// Why this user may not write to that file, if so.
std::error_code check_writable(const std::filesystem::path& path);

}  // namespace looplab::os
