// Chooses which font draws each character. A font gets only characters that it has
// drawn in a trial (font_trial.hpp). Main thread only.
#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace looplab {

// Finds out what a font can draw before ImGui is given it.
//
// ImGui draws glyphs with stb_truetype, which checks nothing. It aborts or reads out of bounds on a
// damaged font, and also on some valid ones that use a feature it lacks. So the glyphs are first
// drawn in a child process, where a crash does no harm. Windows has no such child, and there only
// Looplab's fonts and some of the system's own are tried.

/// Those of `characters` that font `index` in these bytes can draw. None if any of them crashes.
std::u32string drawable_characters(std::string_view font_bytes, int index,
                                   std::u32string_view characters);

/// Lists fonts to try. A build has one of the two ways in font_search/: an installed program asks
/// fontconfig, and one from an archive brings its own.
struct FontFile {
  std::string path;
  int index = 0;  ///< within a collection
  /// False if a list of its characters, which may be older than the file, lacks that one.
  std::function<bool(char32_t)> has;
};

enum class FontUse { regular, bold, monospace, other_alphabets };

/// TrueType and OpenType fonts that have plain outlines, with the best for that use first. Bitmap
/// and colour fonts are left out, as ImGui cannot draw them.
std::vector<FontFile> outline_fonts(FontUse use);

struct Typeface {
  std::string bytes;  ///< kept, because the file may be changed or removed after the trial
  int index = 0;      ///< within a collection
  std::u32string characters;
};

class FontChoice {
 public:
  FontChoice();

  /// Inter if it is installed, or else the system's sans-serif. Null if no font can draw ASCII.
  const std::optional<Typeface>& regular() const { return regular_; }
  const std::optional<Typeface>& bold() const { return bold_ ? bold_ : regular_; }
  /// For source code, so it has only ASCII.
  const std::optional<Typeface>& monospace() const { return monospace_; }
  /// For the characters that were wanted and are not in the regular font, in order of preference.
  const std::map<std::size_t, Typeface>& fallbacks() const { return fallbacks_; }

  /// Notes the characters of any bytes for `find_wanted`. Quick enough for every text in a frame.
  void want(std::string_view text);
  /// Looks for fonts for the characters that are new since the last call.
  void find_wanted();
  /// Whether each character of the text has been found a font.
  bool covers(std::string_view text) const;
  /// Grows whenever the fallbacks change.
  std::size_t fallback_characters() const { return fallback_characters_; }

 private:
  void offer_wanted_to(std::size_t candidate);

  /// The packaged ImGui has 16-bit characters, and draws a question mark for any other.
  using CharacterSet = std::bitset<0x10000>;

  std::optional<Typeface> regular_;
  std::optional<Typeface> bold_;
  std::optional<Typeface> monospace_;
  std::vector<FontFile> candidates_;           ///< listed when the first fallback is needed
  std::map<std::size_t, Typeface> fallbacks_;  ///< by place in `candidates_`
  std::size_t fallback_characters_ = 0;
  std::u32string wanted_;
  CharacterSet met_;
  CharacterSet covered_;
};

}  // namespace looplab
