#include "engine/core/user_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "engine/core/error.hpp"
#include "engine/core/output_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

fs::path folder_under(const char* variable, const char* within_home) {
  const auto value_of = [](const char* name) {
    const char* value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  if (const fs::path chosen = value_of(variable); chosen.is_absolute()) return chosen / "looplab";
  if (const fs::path home = value_of("HOME"); home.is_absolute())
    return home / within_home / "looplab";
  return {};
}

bool write_all(int descriptor, std::string_view rest) {
  while (!rest.empty()) {
    const ssize_t written = ::write(descriptor, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) rest.remove_prefix(written);
  }
  return ::fsync(descriptor) == 0;
}

}  // namespace

fs::path state_folder() { return folder_under("XDG_STATE_HOME", ".local/state"); }
fs::path config_folder() { return folder_under("XDG_CONFIG_HOME", ".config"); }

void write_atomically(const fs::path& path, std::string_view text) {
  const auto refusal = [&](ErrorCode code, std::string_view why) {
    return Error(code, fmt::format("cannot write {}: {}", path.string(), why));
  };
  std::error_code absent;
  const fs::file_status old = fs::status(path, absent);
  const bool replacing = fs::exists(old);
  if (replacing && !fs::is_regular_file(old))
    throw refusal(ErrorCode::bad_path, "it is not an ordinary file");
  if (replacing && ::access(path.c_str(), W_OK) != 0)
    throw refusal(ErrorCode::bad_path, std::strerror(errno));
  if (is_being_written(path)) throw refusal(ErrorCode::bad_path, being_written);
  const fs::path target = replacing ? fs::canonical(path, absent) : path;

  const fs::path draft = target.parent_path() / fmt::format(".looplab-{}.part", ::gettid());
  constexpr mode_t everyone = 0666;  // less the user's umask
  ::unlink(draft.c_str());
  const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone);
  if (descriptor < 0) throw refusal(ErrorCode::bad_path, std::strerror(errno));
  if (replacing) fs::permissions(draft, old.permissions(), absent);
  const bool done = write_all(descriptor, text) && ::rename(draft.c_str(), target.c_str()) == 0;
  const int cause = errno;
  ::close(descriptor);
  if (done) return;
  ::unlink(draft.c_str());
  throw refusal(ErrorCode::write_failed, std::strerror(cause));
}

}  // namespace looplab
