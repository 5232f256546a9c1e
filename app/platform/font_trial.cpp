#include "app/platform/font_trial.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <array>

#include "engine/os/isolation.hpp"

namespace looplab {
namespace {

constexpr float trial_size_px = 32;
constexpr std::chrono::seconds trial_limit{10};

/// Spaces, joiners and variation selectors.
bool is_blank(char32_t c) {
  return c == 0x20 || c == 0xA0 || c == 0x3000 || (c >= 0x2000 && c <= 0x200F) ||
         (c >= 0x2028 && c <= 0x202F) || (c >= 0xFE00 && c <= 0xFE0F);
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

std::u32string run_trial(std::string_view bytes, int index, std::u32string_view characters) {
  const unsigned char* data = os::fenced_copy(bytes);
  const int offset = stbtt_GetFontOffsetForIndex(data, index);
  std::u32string drawn;
  if (stbtt_fontinfo font{}; offset >= 0 && stbtt_InitFont(&font, data, offset) != 0) {
    for (const char32_t character : characters) {
      if (draws(font, character)) drawn += character;
    }
  }
  return drawn;
}

}  // namespace

std::u32string drawable_characters(std::string_view font_bytes, int index,
                                   std::u32string_view characters) {
  return os::run_isolated([&] { return run_trial(font_bytes, index, characters); },
                          characters.size(), trial_limit);
}

}  // namespace looplab
