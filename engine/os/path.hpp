// Paths, where the standard library's answer is wrong on Windows. MinGW's takes \\server\share for
// a folder on the current drive, and does not follow links.
#pragma once

#include <filesystem>
#include <vector>

namespace looplab::os {

/// Absolute, and with no "." or "..". A relative `path` starts in `folder`, if one is given.
std::filesystem::path full_path(const std::filesystem::path& path,
                                const std::filesystem::path& folder = {});
/// Absolute, and with links followed as far as it exists. Empty if that fails.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether the system's file manager would leave it out of a list.
bool is_hidden(const std::filesystem::path& path);
/// Such as C:\. None where all files are under one root.
std::vector<std::filesystem::path> drives();

/// Of the running executable. Empty if unknown.
std::filesystem::path program_folder();

}  // namespace looplab::os
