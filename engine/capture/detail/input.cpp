#include "engine/capture/detail/input.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "engine/capture/capture.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {

CaptureInput::CaptureInput(std::filesystem::path path, std::function<bool(double)> go_on)
    : path_(std::move(path)), go_on_(std::move(go_on)) {
  file_.reset(std::fopen(path_.string().c_str(), "rb"));
  if (!file_) cannot_read();
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(path_, unknown);
  if (!unknown) size_ = static_cast<std::int64_t>(size);
  fill();
  take_off_mark();
}

CaptureInput::CaptureInput(std::filesystem::path path, std::string bytes)
    : path_(std::move(path)), size_(std::ssize(bytes)), buffer_(std::move(bytes)) {
  take_off_mark();
}

void CaptureInput::take_off_mark() {
  if (buffer_.starts_with("\xEF\xBB\xBF")) next_ = 3;
  if (!buffer_.starts_with("\xFF\xFE") && !buffer_.starts_with("\xFE\xFF")) {
    if (peek().substr(0, 2).find('\0') != std::string_view::npos) fail(1, not_utf8);
    return;
  }
  // Windows PowerShell's `>` writes UTF-16. It is decoded whole, like our other files.
  limit_to(largest_text_file_mib, "a UTF-16 file; save it as UTF-8");
  while (fill()) continue;
  buffer_ = decode_text(buffer_, path_.string());
}

void CaptureInput::limit_to(std::int64_t mib, std::string_view kind) {
  limit_mib_ = mib;
  limited_kind_ = kind;
  check_size();
}

void CaptureInput::check_size() const {
  if (limit_mib_ == 0 || std::max(size_, bytes_read_) <= limit_mib_ << 20) return;
  fail(0, fmt::format("larger than the limit of {} MiB for {}", with_thousands(limit_mib_),
                      limited_kind_));
}

bool CaptureInput::fill() {
  constexpr std::size_t block = 1 << 16;
  if (!file_) return false;
  buffer_.erase(0, std::exchange(next_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  const std::size_t count = std::fread(buffer_.data() + kept, 1, block, file_.get());
  buffer_.resize(kept + count);
  if (std::ferror(file_.get()) != 0) cannot_read();
  if (count < block) file_.reset();

  bytes_read_ += static_cast<std::int64_t>(count);
  check_size();
  const double share =
      static_cast<double>(bytes_read_) / static_cast<double>(std::max(size_, bytes_read_ + 1));
  if (go_on_ && !go_on_(share))
    throw Error(ErrorCode::interrupted, "interrupted while reading " + path_.string());
  return count > 0;
}

std::string_view CaptureInput::next_block() {
  if (peek().empty()) fill();
  const std::string_view block = peek();
  next_ = buffer_.size();
  return block;
}

std::optional<std::string_view> CaptureInput::next_line() {
  std::size_t length = 0;
  do {
    // This also stops at a zero byte, which is then passed over.
    for (const std::string_view rest = peek(); length < rest.size(); ++length) {
      length += std::strcspn(buffer_.c_str() + next_ + length, "\r\n");
      if (length == rest.size() || rest[length] != '\0') break;
    }
    if (length > CaptureLimits::line_kib << 10) {
      fail(line_ + 1, fmt::format("this line is longer than the limit of {} KiB",
                                  with_thousands(CaptureLimits::line_kib)));
    }
    // One byte more than the line's end is needed, to tell CRLF from CR.
  } while (length + 1 >= peek().size() && fill());

  const std::string_view rest = peek();
  if (rest.empty()) return std::nullopt;
  ++line_;
  line_was_ended_ = length < rest.size();
  next_ += length + (rest.substr(length).starts_with("\r\n") ? 2 : line_was_ended_ ? 1 : 0);
  return rest.substr(0, length);
}

void CaptureInput::cannot_read() const {
  throw Error(ErrorCode::bad_file,
              fmt::format("cannot read {}: {}", path_.string(), std::strerror(errno)));
}

void CaptureInput::fail(std::int64_t line, std::string_view problem) const {
  throw Error(ErrorCode::bad_file, line > 0
                                       ? fmt::format("{}:{}: {}", path_.string(), line, problem)
                                       : fmt::format("{}: {}", path_.string(), problem));
}

}  // namespace looplab::detail
