// Where a user's own files go, and how to replace one safely. Any thread.
#pragma once

#include <filesystem>
#include <string_view>

namespace looplab {

// Looplab's folder under $XDG_STATE_HOME or $XDG_CONFIG_HOME; on Windows, under %LOCALAPPDATA% or
// %APPDATA%. Empty when there is no home.
std::filesystem::path state_folder();
std::filesystem::path config_folder();

/// With any folders above it. Throws `bad_path`.
void make_folder(const std::filesystem::path& folder);

/// Whatever happens, even a kill or a power cut, the file holds all of its old contents or all of
/// the new. A link stays a link. It keeps its permissions, or on Windows takes its folder's. Throws
/// `bad_path` or `write_failed`.
void write_atomically(const std::filesystem::path& path, std::string_view text);

}  // namespace looplab
