#include "engine/os/user.hpp"

#include "engine/os/windows/win32.hpp"
// After <windows.h>, which they need.
#include <knownfolders.h>
#include <shlobj.h>

#include <array>

namespace looplab::os {
namespace {

namespace fs = std::filesystem;

fs::path known_folder(REFKNOWNFOLDERID which) {
  wchar_t* name = nullptr;
  const HRESULT result = ::SHGetKnownFolderPath(which, KF_FLAG_DEFAULT, nullptr, &name);
  const std::unique_ptr<wchar_t, void (*)(void*)> freed(name, ::CoTaskMemFree);  // even on failure
  return SUCCEEDED(result) ? name : L"";
}

}  // namespace

fs::path home_folder() { return known_folder(FOLDERID_Profile); }
fs::path state_folder() { return known_folder(FOLDERID_LocalAppData); }
fs::path config_folder() { return known_folder(FOLDERID_RoamingAppData); }

// After a double click the current folder is the program's own, which may be read-only or
// temporary.
fs::path documents_folder() {
  const fs::path documents = known_folder(FOLDERID_Documents);
  return documents.empty() ? "." : documents;
}

fs::path temporary_folder() {
  return text_from([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
}

std::string language() {
  std::array<char, 9> code{};  // the longest, with its end
  ::GetLocaleInfoA(MAKELCID(::GetUserDefaultUILanguage(), SORT_DEFAULT), LOCALE_SISO639LANGNAME,
                   code.data(), code.size());
  return code.data();
}

std::tm local_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_s(&local, &now);
  return local;
}

}  // namespace looplab::os
