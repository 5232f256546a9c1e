// A capture's bytes, a block or a line at a time, so that no file is ever in memory whole.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace looplab::detail {

/// Everything throws `bad_file`.
class CaptureInput {
 public:
  CaptureInput(std::filesystem::path path, std::function<bool(double)> go_on);
  CaptureInput(std::filesystem::path path, std::string bytes);

  /// Refuses a larger file: at once, or for a pipe when that much has come.
  void limit_to(std::int64_t mib, std::string_view kind);

  /// The unread rest of the block in hand.
  std::string_view peek() const { return std::string_view(buffer_).substr(next_); }
  bool is_all_in_hand() const { return !file_; }
  /// Empty at the end. Like a line, it is valid until the next call.
  std::string_view next_block();
  /// Without its end, which may be LF, CRLF or CR.
  std::optional<std::string_view> next_line();

  std::int64_t line_number() const { return line_; }
  bool line_was_ended() const { return line_was_ended_; }
  const std::filesystem::path& path() const { return path_; }

  /// With `line` 0, the problem is that of the whole file.
  [[noreturn]] void fail(std::int64_t line, std::string_view problem) const;

 private:
  [[noreturn]] void cannot_read() const;
  /// Drops what has been read, and appends a block. False at the end.
  bool fill();
  void take_off_mark();
  void check_size() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, &std::fclose};
  std::function<bool(double)> go_on_;
  std::int64_t size_ = 0;  ///< 0 for a pipe
  std::int64_t bytes_read_ = 0;
  std::int64_t limit_mib_ = 0;
  std::string_view limited_kind_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::int64_t line_ = 0;
  bool line_was_ended_ = false;
};

}  // namespace looplab::detail
