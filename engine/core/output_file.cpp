#include "engine/core/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

constexpr mode_t everyone = 0666;  // less the user's umask

Error cannot_write(ErrorCode code, const fs::path& path, int cause = errno) {
  return {code, fmt::format("cannot write {}: {}", path.string(), std::strerror(cause))};
}

/// Pipes and devices cannot be cut, and need not be.
bool cut_to(int descriptor, std::int64_t size) { return ::ftruncate(descriptor, size) == 0; }

}  // namespace

OutputFile::OutputFile(int descriptor, fs::path path, bool created)
    : descriptor_(descriptor), path_(std::move(path)), created_(created) {}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      created_(other.created_),
      holds_old_contents_(other.holds_old_contents_),
      size_(other.size_) {}

OutputFile::~OutputFile() {
  if (descriptor_ < 0) return;
  ::close(descriptor_);
  if (created_ && size_ == 0) ::unlink(path_.c_str());
}

std::optional<OutputFile> OutputFile::create_new(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone);
  if (descriptor >= 0) return OutputFile(descriptor, path, true);
  if (errno == EEXIST) return std::nullopt;
  throw cannot_write(ErrorCode::bad_path, path);
}

OutputFile OutputFile::open(const fs::path& path, int flags) {
  if (auto fresh = create_new(path)) return std::move(*fresh);
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, everyone);
  if (descriptor < 0) throw cannot_write(ErrorCode::bad_path, path);
  return {descriptor, path, false};
}

OutputFile OutputFile::replace(const fs::path& path) {
  OutputFile file = open(path, 0);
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
  OutputFile file = open(path, O_APPEND);
  file.size_ = std::max<std::int64_t>(::lseek(file.descriptor_, 0, SEEK_END), 0);
  return file;
}

OutputFile OutputFile::scratch() {
  std::error_code unusable;
  fs::path folder = fs::temp_directory_path(unusable);
  if (unusable) folder = "/tmp";
  std::string name = folder / "looplab-XXXXXX";
  const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) throw cannot_write(ErrorCode::bad_path, folder);
  ::unlink(name.c_str());
  return {descriptor, name, false};
}

void OutputFile::append(std::string_view bytes) {
  if (std::exchange(holds_old_contents_, false)) cut_to(descriptor_, 0);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(written);
    } else if (errno != EINTR) {
      const int cause = errno;
      if (cut_to(descriptor_, size_)) ::lseek(descriptor_, size_, SEEK_SET);
      throw cannot_write(ErrorCode::write_failed, path_, cause);
    }
  }
  size_ += std::ssize(bytes);
}

void OutputFile::clear() {
  if (cut_to(descriptor_, 0)) size_ = ::lseek(descriptor_, 0, SEEK_SET);
}

// A file system without locks cannot tell, and is given the benefit of the doubt.
bool OutputFile::try_lock() const {
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void OutputFile::drop_unfinished_line() {
  std::ifstream reader(path_, std::ios::binary);
  if (!reader) return;
  while (size_ > 0 && reader.seekg(size_ - 1).get() != '\n') --size_;
  cut_to(descriptor_, size_);
}

void OutputFile::read_back(const std::function<void(std::string_view)>& take) const {
  read_back(size_, take);
}

void OutputFile::read_back(std::int64_t bytes,
                           const std::function<void(std::string_view)>& take) const {
  std::array<char, 1 << 16> block{};
  for (std::int64_t offset = 0; offset < bytes;) {
    const auto wanted = std::min<std::size_t>(block.size(), bytes - offset);
    const ssize_t count = ::pread(descriptor_, block.data(), wanted, offset);
    if (count <= 0) throw cannot_write(ErrorCode::write_failed, path_);
    take({block.data(), static_cast<std::size_t>(count)});
    offset += count;
  }
}

bool is_being_written(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = ::flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  ::close(descriptor);
  return locked;
}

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
  return fs::absolute(folder / stem).lexically_normal();
}

}  // namespace looplab
