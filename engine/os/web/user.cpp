// The user's files lie in the current folder, which is in memory and never changes. Their paths
// stay relative, so a message shows only a file's name.
#include "engine/os/user.hpp"

#include "engine/os/path.hpp"
#include "engine/os/web/page.hpp"

namespace looplab::os {

namespace fs = std::filesystem;

fs::path full_path(const fs::path& path, const fs::path& folder) {
  return (folder / path).lexically_normal();
}
fs::path real_path(const fs::path& path) { return path.lexically_normal(); }

bool is_hidden(const fs::path& path) { return path.filename().native().starts_with('.'); }
std::vector<fs::path> drives() { return {}; }
fs::path program_folder() { return "/program"; }

// files.js copies what is under /kept to the browser's storage.
fs::path home_folder() { return {}; }
fs::path state_folder() { return "/kept"; }
fs::path config_folder() { return "/kept"; }
fs::path documents_folder() { return "."; }
fs::path temporary_folder() { return "/tmp"; }

std::string language() { return web::ask({"language"}).text; }

std::tm local_time() {
  std::tm local{};
  const std::time_t now = std::time(nullptr);
  return *::localtime_r(&now, &local);
}

}  // namespace looplab::os
