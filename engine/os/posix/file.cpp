#include "engine/os/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace looplab::os {
namespace {

std::error_code error_unless(bool succeeded) {
  return succeeded ? std::error_code() : std::error_code(errno, std::generic_category());
}

int descriptor_of(std::intptr_t handle) { return static_cast<int>(handle); }

}  // namespace

File::File(const std::filesystem::path& path, Mode mode, std::error_code& problem) {
  constexpr mode_t everyone = 0666;  // less the user's umask
  const int how = mode == Mode::create_new ? O_EXCL : mode == Mode::append ? O_APPEND : 0;
  handle_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | how, everyone);
  problem = error_unless(handle_ != closed);
}

File File::temporary(const std::filesystem::path& folder, std::error_code& problem) {
  std::string name = folder / "looplab-XXXXXX";
  File file(::mkostemp(name.data(), O_CLOEXEC));
  problem = error_unless(file.handle_ != closed);
  if (!problem) ::unlink(name.c_str());
  return file;
}

File::~File() {
  if (handle_ != closed) ::close(descriptor_of(handle_));
}

std::error_code File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_of(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return error_unless(false);
    if (written > 0) bytes.remove_prefix(written);
  }
  return {};
}

std::error_code File::sync() const { return error_unless(::fsync(descriptor_of(handle_)) == 0); }

std::error_code File::read_at(std::int64_t offset, std::span<char> block) const {
  while (!block.empty()) {
    const ssize_t count = ::pread(descriptor_of(handle_), block.data(), block.size(), offset);
    if (count < 0) return error_unless(false);
    if (count == 0) return std::make_error_code(std::errc::io_error);
    block = block.subspan(count);
    offset += count;
  }
  return {};
}

std::error_code File::truncate(std::int64_t size) const {
  const int file = descriptor_of(handle_);
  if (struct stat kind{}; ::fstat(file, &kind) == 0 && !S_ISREG(kind.st_mode)) return {};
  return error_unless(::ftruncate(file, size) == 0 && ::lseek(file, size, SEEK_SET) == size);
}

std::int64_t File::size() const {
  return std::max<std::int64_t>(::lseek(descriptor_of(handle_), 0, SEEK_END), 0);
}

// A file system without locks cannot tell, and is given the benefit of the doubt.
bool File::try_lock() const {
  return ::flock(descriptor_of(handle_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool is_locked(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = ::flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  ::close(descriptor);
  return locked;
}

std::error_code check_writable(const std::filesystem::path& path) {
  return error_unless(::access(path.c_str(), W_OK) == 0);
}

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code problem;
  std::filesystem::rename(from, to, problem);
  return problem;
}

std::error_code remove_file(const std::filesystem::path& path) {
  std::error_code problem;
  std::filesystem::remove(path, problem);
  return problem;
}

}  // namespace looplab::os
