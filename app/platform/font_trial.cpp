#include "app/platform/font_trial.hpp"

#include <stb_truetype.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <span>

namespace looplab {
namespace {

constexpr float trial_size_px = 32;
constexpr unsigned trial_limit_s = 10;

/// Spaces, joiners and variation selectors.
bool is_blank(char32_t c) {
  return c == 0x20 || c == 0xA0 || c == 0x3000 || (c >= 0x2000 && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202F) || (c >= 0xFE00 && c <= 0xFE0F);
}

/// A copy with nothing readable as far as a 32-bit offset reaches on either side. A wrong offset
/// then always crashes the trial, and does not depend on what happens to lie beside the font.
const unsigned char* fenced(std::string_view bytes) {
  constexpr std::size_t reach = std::size_t{1} << 32;
  const std::size_t page = ::sysconf(_SC_PAGESIZE);
  const std::size_t room = (bytes.size() / page + 1) * page;
  void* all = ::mmap(nullptr, room + 2 * reach, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (all == MAP_FAILED) return reinterpret_cast<const unsigned char*>(bytes.data());
  unsigned char* inside = static_cast<unsigned char*>(all) + reach;
  ::mprotect(inside, room, PROT_READ | PROT_WRITE);
  return static_cast<unsigned char*>(
      std::memcpy(inside + room - bytes.size(), bytes.data(), bytes.size()));
}

bool draws(const stbtt_fontinfo& font, char32_t character) {
  const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  const float scale = stbtt_ScaleForPixelHeight(&font, trial_size_px);
  if (glyph == 0 || scale <= 0 || scale > trial_size_px) return false;

  int advance = 0;
  int bearing = 0;
  stbtt_GetGlyphHMetrics(&font, glyph, &advance, &bearing);
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &left, &top, &right, &bottom);
  // A glyph far larger than its font would not fit in ImGui's texture.
  constexpr int largest = 4 * static_cast<int>(trial_size_px);
  const int width = right - left;
  const int height = bottom - top;
  if (advance < 0 || width < 0 || height < 0 || width > largest || height > largest) return false;

  std::array<unsigned char, std::size_t{largest} * largest> pixels{};
  stbtt_MakeGlyphBitmap(&font, pixels.data(), width, height, width, scale, scale, glyph);
  return is_blank(character) || std::ranges::any_of(pixels, [](auto ink) { return ink != 0; });
}

/// The child's whole life. It gives its answers only when it has drawn everything.
[[noreturn]] void run_trial(std::string_view bytes, int index, std::u32string_view characters,
                            std::span<char32_t> answers) noexcept {
  ::prctl(PR_SET_DUMPABLE, 0);  // a crash is an answer, and needs no core file or message
  ::close(STDERR_FILENO);
  ::alarm(trial_limit_s);

  const unsigned char* data = fenced(bytes);
  const int offset = stbtt_GetFontOffsetForIndex(data, index);
  std::u32string drawn;
  if (stbtt_fontinfo font{}; offset >= 0 && stbtt_InitFont(&font, data, offset) != 0) {
    for (const char32_t character : characters) {
      if (draws(font, character)) drawn += character;
    }
  }
  std::ranges::copy(drawn, answers.begin());
  ::_exit(0);
}

}  // namespace

std::u32string drawable_characters(std::string_view font_bytes, int index,
                                   std::u32string_view characters) {
  // The mapping starts as zeros, so the answers end with one however many there are.
  const std::size_t size = (characters.size() + 1) * sizeof(char32_t);
  void* shared = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return {};
  auto* answers = static_cast<char32_t*>(shared);

  const pid_t child = ::fork();
  if (child == 0) run_trial(font_bytes, index, characters, {answers, characters.size()});
  while (child > 0 && ::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  std::u32string drawn(answers);
  ::munmap(shared, size);
  return drawn;
}

}  // namespace looplab
