// Makes std::filesystem::path read a std::string as UTF-8 under GCC 12.
//
// Its path writes UTF-8, but reads a string with the C library's `mbrtowc`, which takes each byte
// for a character and has no UTF-8 locale to switch to. So engine/CMakeLists.txt has the linker
// send those calls here.
#include <algorithm>
#include <bit>
#include <cstring>
#include <cwchar>

#include "engine/os/windows/win32.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
  if (bytes == nullptr || size == 0) return 0;
  // A character beyond U+FFFF is two wchar_t. The second waits in the state, for the last byte.
  wchar_t unit = 0;
  wchar_t waiting = 0;
  std::size_t used = 1;
  if (state != nullptr) std::memcpy(&unit, state, sizeof unit);
  if (unit == 0) {
    used = std::clamp<std::size_t>(std::countl_one(static_cast<unsigned char>(*bytes)), 1, size);
    const std::wstring units = looplab::os::to_utf16({bytes, used});
    unit = units[0];
    if (IS_HIGH_SURROGATE(unit)) {
      waiting = units[1];
      --used;
    } else if (units.size() > 1) {
      used = 1;  // which is invalid, and has become U+FFFD
    }
  }
  if (state != nullptr) std::memcpy(state, &waiting, sizeof waiting);
  if (out != nullptr) *out = unit;
  return unit == 0 ? 0 : used;
}
