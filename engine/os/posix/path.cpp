#include "engine/os/path.hpp"

namespace looplab::os {

namespace fs = std::filesystem;

fs::path full_path(const fs::path& path, const fs::path& folder) {
  std::error_code unknown;
  return fs::absolute(folder / path, unknown).lexically_normal();
}

fs::path real_path(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
}

bool is_hidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

std::vector<fs::path> drives() { return {}; }

fs::path program_folder() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path();
}

}  // namespace looplab::os
