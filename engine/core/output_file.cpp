#include "engine/core/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <tuple>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/file.hpp"
#include "engine/os/path.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

Error cannot_write(ErrorCode code, const fs::path& path, std::error_code cause) {
  return {code, fmt::format("cannot write {}: {}", path.string(), cause.message())};
}

}  // namespace

OutputFile::OutputFile(os::File file, fs::path path, bool created)
    : file_(std::make_unique<os::File>(std::move(file))),
      path_(std::move(path)),
      created_(created) {}

OutputFile::OutputFile(OutputFile&& other) noexcept = default;

OutputFile::~OutputFile() {
  if (!file_) return;
  file_.reset();
  if (std::error_code ignored; created_ && size_ == 0) fs::remove(path_, ignored);
}

std::optional<OutputFile> OutputFile::create_new(const fs::path& path) {
  std::error_code problem;
  os::File file(path, os::File::Mode::create_new, problem);
  if (problem == std::errc::file_exists) return std::nullopt;
  if (problem) throw cannot_write(ErrorCode::bad_path, path, problem);
  return OutputFile(std::move(file), path, true);
}

OutputFile OutputFile::open(const fs::path& path, bool append) {
  if (auto fresh = create_new(path)) return std::move(*fresh);
  std::error_code problem;
  os::File file(path, append ? os::File::Mode::append : os::File::Mode::write, problem);
  if (problem) throw cannot_write(ErrorCode::bad_path, path, problem);
  return {std::move(file), path, false};
}

OutputFile OutputFile::replace(const fs::path& path) {
  OutputFile file = open(path, false);
  // A pipe or a device, such as /dev/null, can take several outputs.
  if (std::error_code unknown; fs::is_regular_file(path, unknown) && !file.try_lock()) {
    file.created_ = false;  // it is the other's now, and must not be removed
    throw Error(ErrorCode::bad_path,
                fmt::format("cannot write {}: {}", path.string(), being_written));
  }
  file.holds_old_contents_ = true;
  return file;
}

OutputFile OutputFile::extend(const fs::path& path) {
  OutputFile file = open(path, true);
  file.size_ = file.file_->size();
  return file;
}

OutputFile OutputFile::scratch() {
  const fs::path folder = os::temporary_folder();
  std::error_code problem;
  os::File file = os::File::temporary(folder, problem);
  if (problem) throw cannot_write(ErrorCode::bad_path, folder, problem);
  return {std::move(file), folder, false};
}

void OutputFile::append(std::string_view bytes) {
  if (holds_old_contents_) {
    if (const std::error_code problem = file_->truncate(0))
      throw cannot_write(ErrorCode::write_failed, path_, problem);
    holds_old_contents_ = false;
  }
  if (const std::error_code problem = file_->write(bytes)) {
    std::ignore = file_->truncate(size_);  // the first failure is the one to report
    throw cannot_write(ErrorCode::write_failed, path_, problem);
  }
  size_ += std::ssize(bytes);
}

void OutputFile::clear() {
  if (!file_->truncate(0)) size_ = 0;
}

bool OutputFile::try_lock() const { return file_->try_lock(); }

void OutputFile::drop_unfinished_line() {
  std::ifstream reader(path_, std::ios::binary);
  if (!reader) return;
  const std::int64_t whole = size_;
  while (size_ > 0 && reader.seekg(size_ - 1).get() != '\n') --size_;
  if (size_ == whole) return;
  if (const std::error_code problem = file_->truncate(size_))
    throw cannot_write(ErrorCode::write_failed, path_, problem);
}

void OutputFile::read_back(const std::function<void(std::string_view)>& take) const {
  read_back(size_, take);
}

void OutputFile::read_back(std::int64_t bytes,
                           const std::function<void(std::string_view)>& take) const {
  std::array<char, 1 << 16> block{};
  for (std::int64_t offset = 0; offset < bytes;) {
    const auto count = std::min<std::int64_t>(std::ssize(block), bytes - offset);
    const std::span<char> part = std::span(block).first(static_cast<std::size_t>(count));
    if (const std::error_code problem = file_->read_at(offset, part))
      throw cannot_write(ErrorCode::write_failed, path_, problem);
    take({part.data(), part.size()});
    offset += count;
  }
}

bool is_being_written(const fs::path& path) { return os::is_locked(path); }

fs::path unused_stem(const fs::path& folder) {
  const std::string stamp = local_time("looplab-%Y%m%d-%H%M%S");

  const auto taken = [&](const std::string& stem) {
    std::error_code unreadable;
    return std::ranges::any_of(fs::directory_iterator(folder, unreadable), [&](const auto& entry) {
      return entry.path().filename().string().starts_with(stem);
    });
  };
  std::string stem = stamp;
  for (int number = 2; taken(stem); ++number) stem = fmt::format("{}-{}", stamp, number);
  return os::full_path(folder / stem);
}

}  // namespace looplab
