#include "engine/os/user.hpp"

#include <cstdlib>

namespace looplab::os {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

fs::path absolute_folder_in(const char* variable) {
  const fs::path folder = environment(variable);
  return folder.is_absolute() ? folder : fs::path();
}

fs::path xdg_folder(const char* variable, const char* within_home) {
  if (fs::path chosen = absolute_folder_in(variable); !chosen.empty()) return chosen;
  return home_folder().empty() ? fs::path() : home_folder() / within_home;
}

}  // namespace

fs::path home_folder() { return absolute_folder_in("HOME"); }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }
fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

fs::path documents_folder() { return "."; }

fs::path temporary_folder() {
  std::error_code unusable;
  const fs::path folder = fs::temp_directory_path(unusable);
  return unusable ? "/tmp" : folder;
}

std::string language() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string locale = environment(variable);
    if (!locale.empty()) return locale.substr(0, locale.find_first_of("_.@-"));
  }
  return {};
}

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return local;
}

}  // namespace looplab::os
