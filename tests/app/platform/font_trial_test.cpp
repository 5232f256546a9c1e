#include <gmock/gmock.h>

#include <map>

#include "app/platform/font_choice.hpp"
#include "tests/support/installed_fonts.hpp"

namespace looplab::test {
namespace {

const char* const true_type = "DejaVu Sans:style=Book";

/// A collection of that one font.
std::string as_collection(std::string font) {
  const std::string header("ttcf\0\1\0\0\0\0\0\1\0\0\0\x10", 16);
  const std::size_t tables = big_endian_at(font, 4) >> 16;
  for (std::size_t at = 20; at < 12 + 16 * tables; at += 16) {
    const std::size_t offset = big_endian_at(font, at) + header.size();
    for (std::size_t i = 0; i < 4; ++i) font[at + i] = static_cast<char>(offset >> (24 - 8 * i));
  }
  return header + font;
}

TEST(FontTrial, ASoundFontDrawsTheCharactersThatItHas) {
  EXPECT_EQ(drawable_characters(installed_font(true_type), 0, U"A あ☀"), U"A ☀");
  EXPECT_EQ(drawable_characters(installed_font("IPAexGothic"), 0, U"Aあש"), U"Aあ");
}

TEST(FontTrial, ACollectionDrawsOnlyWithAnIndexThatItHas) {
  const std::string collection = as_collection(installed_font(true_type));
  EXPECT_EQ(drawable_characters(collection, 0, U"A"), U"A");
  EXPECT_EQ(drawable_characters(collection, 1, U"A"), U"");
}

TEST(FontTrial, AFontWithNoOutlinesThatImGuiReadsDrawsNothing) {
  EXPECT_EQ(drawable_characters(installed_font("Noto Color Emoji"), 0, U"✅"), U"");

  std::string variable = installed_font(true_type);
  variable.replace(table_entry(variable, "glyf"), 4, "CFF2");
  EXPECT_EQ(drawable_characters(variable, 0, U"A"), U"");
}

TEST(FontTrial, ADamagedFontDrawsNothing) {
  const std::string sound = installed_font(true_type);
  std::string far_table = sound;
  far_table[table_entry(sound, "hmtx") + 8] = 0x70;
  const std::map<std::string, std::string> damaged{
      {"empty", ""},
      {"text", "This is not a font."},
      {"only a header", sound.substr(0, 12)},
      {"cut short", sound.substr(0, sound.size() / 2)},
      {"a table beyond the end", far_table},
      {"no outlines", overwritten(sound, "glyf", 0)},
      {"endless outlines", overwritten(sound, "glyf", '\xFF')},
      {"no height", overwritten(sound, "hhea", 0)},
      {"no character map", overwritten(sound, "cmap", 1)}};
  for (const auto& [damage, font] : damaged)
    EXPECT_EQ(drawable_characters(font, 0, U"Aé☀"), U"") << damage;
}

}  // namespace
}  // namespace looplab::test
