#include "engine/core/user_files.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/output_file.hpp"
#include "engine/os/file.hpp"
#include "engine/os/machine.hpp"
#include "engine/os/path.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

fs::path ours_under(const fs::path& folder) { return folder.empty() ? folder : folder / "looplab"; }

}  // namespace

fs::path state_folder() { return ours_under(os::state_folder()); }
fs::path config_folder() { return ours_under(os::config_folder()); }

void make_folder(const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) {
    throw Error(ErrorCode::bad_path,
                fmt::format("cannot make the folder {}: {}", folder.string(), problem.message()));
  }
}

void write_atomically(const fs::path& path, std::string_view text) {
  const auto refusal = [&](ErrorCode code, std::string_view why) {
    return Error(code, fmt::format("cannot write {}: {}", path.string(), why));
  };
  std::error_code absent;
  const fs::file_status old = fs::status(path, absent);
  const bool replacing = fs::exists(old);
  if (replacing && !fs::is_regular_file(old))
    throw refusal(ErrorCode::bad_path, "it is not an ordinary file");
  if (const std::error_code denied = os::check_writable(path); replacing && denied)
    throw refusal(ErrorCode::bad_path, denied.message());
  if (is_being_written(path)) throw refusal(ErrorCode::bad_path, being_written);
  const fs::path target = replacing ? os::real_path(path) : path;

  const fs::path draft = target.parent_path() / fmt::format(".looplab-{}.part", os::thread_id());
  fs::remove(draft, absent);
  std::error_code problem;
  {
    const os::File file(draft, os::File::Mode::create_new, problem);
    if (problem) throw refusal(ErrorCode::bad_path, problem.message());
    if (replacing) fs::permissions(draft, old.permissions(), absent);
    problem = file.write(text);
    if (!problem) problem = file.sync();
  }
  if (!problem) problem = os::move_file(draft, target);
  if (!problem) return;
  fs::remove(draft, absent);
  throw refusal(ErrorCode::write_failed, problem.message());
}

}  // namespace looplab
