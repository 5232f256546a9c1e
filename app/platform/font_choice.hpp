// Chooses which font draws each character. A font gets only characters that it has
// drawn in a trial (font_trial.hpp). Main thread only.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/platform/font_files.hpp"

namespace looplab {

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
