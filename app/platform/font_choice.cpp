#include "app/platform/font_choice.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <utility>

#include "app/platform/browser.hpp"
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

// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
constexpr std::array<std::pair<char32_t, char32_t>, 6> alphabets{{{0x20, 0x7E},
                                                                  {0xA0, 0x17F},
                                                                  {0x370, 0x45F},
                                                                  {0x2010, 0x2026},
                                                                  {0x2190, 0x2193},
                                                                  {0x2212, 0x2212}}};

// All glyphs share one texture. This many fit in it at the scale of a 4K projector.
constexpr std::size_t most_fallback_characters = 4000;

/// Takes one UTF-8 character off the front.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t bytes = std::clamp<std::size_t>(std::countl_one(lead), 1, text.size());
  char32_t character = bytes == 1 ? lead : lead & (0xFFU >> (bytes + 1));
  for (std::size_t i = 1; i < bytes; ++i) character = character << 6 | (text[i] & 0x3F);
  text.remove_prefix(bytes);
  return character;
}

/// A file that cannot be read gives no bytes, which fail their trial.
Typeface read_typeface(const FontFile& file) {
  if (browser() != nullptr) browser()->fetch_font(file.path);
  std::error_code failure;
  const auto size = static_cast<std::size_t>(std::filesystem::file_size(file.path, failure));
  Typeface face{std::string(failure ? 0 : size, '\0'), file.index};
  std::ifstream(std::filesystem::path(file.path), std::ios::binary)
      .read(face.bytes.data(), std::ssize(face.bytes));
  return face;
}

std::optional<Typeface> find_main_font(FontUse use, std::size_t alphabet_count = alphabets.size()) {
  std::u32string wanted;
  for (const auto& [first, last] : std::span(alphabets).first(alphabet_count)) {
    for (char32_t character = first; character <= last; ++character) wanted += character;
  }
  const std::u32string ascii = wanted.substr(0, wanted.find(U'~') + 1);
  for (const FontFile& file : outline_fonts(use)) {
    if (!std::ranges::all_of(ascii, file.has)) continue;
    Typeface face = read_typeface(file);
    face.characters = drawable_characters(face.bytes, face.index, wanted);
    if (face.characters.starts_with(ascii)) return face;
  }
  return std::nullopt;
}

}  // namespace

std::u32string drawable_characters(std::string_view font_bytes, int index,
                                   std::u32string_view characters) {
  return os::run_isolated([&] { return run_trial(font_bytes, index, characters); },
                          characters.size(), trial_limit);
}

FontChoice::FontChoice()
    : regular_(find_main_font(FontUse::regular)),
      bold_(find_main_font(FontUse::bold)),
      monospace_(find_main_font(FontUse::monospace, 1)) {
  for (char32_t ascii = 0; ascii < 0x80; ++ascii) covered_.set(ascii);
  if (regular_) {
    for (const char32_t character : regular_->characters) covered_.set(character);
  }
  met_ = covered_;
}

void FontChoice::want(std::string_view text) {
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character >= met_.size() || met_[character]) continue;
    met_.set(character);
    if (regular_ && fallback_characters_ + wanted_.size() < most_fallback_characters)
      wanted_ += character;
  }
}

void FontChoice::find_wanted() {
  if (wanted_.empty()) return;
  if (candidates_.empty()) candidates_ = outline_fonts(FontUse::other_alphabets);
  for (std::size_t i = 0; i < candidates_.size() && !wanted_.empty(); ++i) offer_wanted_to(i);
  wanted_.clear();
}

void FontChoice::offer_wanted_to(std::size_t candidate) {
  const FontFile& file = candidates_[candidate];
  std::u32string offered;
  std::ranges::copy_if(wanted_, std::back_inserter(offered), file.has);
  if (offered.empty()) return;

  if (!fallbacks_.contains(candidate)) fallbacks_[candidate] = read_typeface(file);
  Typeface& face = fallbacks_[candidate];
  for (const char32_t character : drawable_characters(face.bytes, face.index, offered)) {
    face.characters += character;
    covered_.set(character);
    ++fallback_characters_;
  }
  if (face.characters.empty()) fallbacks_.erase(candidate);
  std::erase_if(wanted_, [this](char32_t character) { return covered_[character]; });
}

bool FontChoice::covers(std::string_view text) const {
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character >= covered_.size() || !covered_[character]) return false;
  }
  return true;
}

}  // namespace looplab
