// A file that only ever holds whole records: each append lands completely or not at all.
// One thread at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace looplab {

namespace os {
class File;
}

class OutputFile {
 public:
  /// Opens or creates `path`. What it holds stays until the first append, so a run that fails to
  /// start loses nothing. It is locked until it is closed. Throws `bad_path`, also if another
  /// OutputFile has locked it.
  static OutputFile replace(const std::filesystem::path& path);

  /// Opens or creates `path`, to add to its end. Throws `bad_path`.
  static OutputFile extend(const std::filesystem::path& path);

  /// Empty if `path` already exists. Throws `bad_path`.
  static std::optional<OutputFile> create_new(const std::filesystem::path& path);

  /// A nameless file in the temporary directory, gone when it is closed. Throws `bad_path`.
  static OutputFile scratch();

  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  /// Removes a file that it created and never wrote to.
  ~OutputFile();

  /// Throws `write_failed`, after taking back any part that was written.
  void append(std::string_view bytes);

  /// Takes back all that it holds.
  void clear();

  /// False if another process holds the lock. It lasts until the file is closed.
  bool try_lock() const;

  /// After `extend`: removes a last line that a power cut left without its end. Throws
  /// `write_failed`.
  void drop_unfinished_line();

  /// Passes all that this scratch file holds to `take`, a block at a time. Throws `write_failed`.
  void read_back(const std::function<void(std::string_view)>& take) const;
  /// Only the first `bytes`, at most `size()`. Another thread may append meanwhile.
  void read_back(std::int64_t bytes, const std::function<void(std::string_view)>& take) const;

  std::int64_t size() const { return size_; }
  const std::filesystem::path& path() const { return path_; }

 private:
  OutputFile(os::File file, std::filesystem::path path, bool created);
  static OutputFile open(const std::filesystem::path& path, bool append);

  std::unique_ptr<os::File> file_;
  std::filesystem::path path_;
  bool created_;
  bool holds_old_contents_ = false;
  std::int64_t size_ = 0;
};

/// Whether an OutputFile, in any process, has that file locked.
bool is_being_written(const std::filesystem::path& path);
inline constexpr std::string_view being_written = "a run is still writing to it";

/// `folder`/looplab-DATE-TIME, numbered if need be so that no file starts with that name.
std::filesystem::path unused_stem(const std::filesystem::path& folder);

}  // namespace looplab
