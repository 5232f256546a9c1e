#include "engine/os/path.hpp"

#include "engine/os/windows/win32.hpp"

namespace looplab::os {

namespace fs = std::filesystem;

fs::path path_of(HANDLE file) {
  if (::GetFileType(file) != FILE_TYPE_DISK) return {};
  const std::wstring name = text_from([&](wchar_t* text, DWORD size) {
    return ::GetFinalPathNameByHandleW(file, text, size, FILE_NAME_NORMALIZED);
  });
  constexpr std::wstring_view shared = LR"(\\?\UNC\)";
  constexpr std::wstring_view local = LR"(\\?\)";
  if (name.starts_with(shared)) return LR"(\\)" + name.substr(shared.size());
  return name.starts_with(local) ? name.substr(local.size()) : name;
}

fs::path full_path(const fs::path& path, const fs::path& folder) {
  const bool on_a_server = path.native().starts_with(LR"(\\)") || path.native().starts_with(L"//");
  const fs::path joined = on_a_server ? path : folder / path;
  return text_from([&](wchar_t* text, DWORD size) {
    return ::GetFullPathNameW(joined.c_str(), size, text, nullptr);
  });
}

fs::path real_path(const fs::path& path) {
  const auto resolved = [](const fs::path& name) {
    // Without this flag, a folder cannot be opened.
    const Handle file(::CreateFileW(name.c_str(), 0, share_all, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    return path_of(file.get());
  };
  fs::path full = full_path(path);
  if (fs::path real = resolved(full); !real.empty()) return real;
  // It does not exist yet, or its drive cannot name its files, as some RAM disks cannot.
  const fs::path folder = resolved(full.parent_path());
  return folder.empty() ? full : folder / full.filename();
}

bool is_hidden(const fs::path& path) {
  const DWORD attributes = ::GetFileAttributesW(path.c_str());
  return path.filename().native().starts_with(L'.') ||
         (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_HIDDEN) != 0);
}

std::vector<fs::path> drives() {
  std::vector<fs::path> roots;
  const DWORD present = ::GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1) != 0) roots.emplace_back(letter + std::string(":\\"));
  }
  return roots;
}

fs::path program_folder() {
  const fs::path program = text_from(
      [](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(nullptr, text, size); });
  return program.parent_path();
}

}  // namespace looplab::os
