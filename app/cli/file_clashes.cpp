#include "app/cli/file_clashes.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

/// Where writing to `path` would make a file. A link may point at one that is not there yet.
fs::path destination_of(fs::path path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  for (int i = 0; i < most_links && fs::is_symlink(path, unknown); ++i)
    path = path.parent_path() / fs::read_symlink(path, unknown);
  return os::real_path(path);
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code unknown;
  if (fs::exists(a, unknown))
    return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  return !destination_of(a).empty() && destination_of(a) == destination_of(b);
}

}  // namespace

void refuse_clashes(const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs) {
  std::vector<NamedFile> taken;
  for (const NamedFile& input : inputs) {
    if (std::error_code unknown; fs::exists(input.path, unknown)) taken.push_back(input);
  }
  for (const NamedFile& output : outputs) {
    if (output.path.empty()) continue;
    for (const NamedFile& other : taken) {
      if (!same_file(output.path, other.path)) continue;
      throw Error(ErrorCode::bad_value, fmt::format("{} and {} are the same file, {}", other.role,
                                                    output.role, output.path.string()));
    }
    taken.push_back(output);
  }
}

}  // namespace looplab
