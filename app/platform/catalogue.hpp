// One language's translations of the window's English texts, from assets/languages.
//
// Panels build their texts in English, and each is translated as it is drawn. So a panel needs no
// code for languages, and the names by which tests find controls stay the same in all of them.
// Main thread only.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace looplab {

class Catalogue {
 public:
  /// `code` is one of `built_in_names("language")`.
  explicit Catalogue(std::string_view code = "en");

  const std::string& code() const { return code_; }
  const std::string& name() const { return name_; }
  /// In English, `{}` stands for any text; in the translation, `{0}` for the first such,
  /// translated.
  const std::map<std::string, std::string, std::less<>>& entries() const { return entries_; }

  /// `english` itself if nothing matches. Valid until `forget`.
  std::string_view translate(std::string_view english) const;
  /// Between frames, so that texts with changing numbers do not pile up.
  void forget();

 private:
  struct Pattern {
    std::vector<std::string> literals;  ///< around its blanks
    std::string translation;
  };

  std::string look_up(std::string_view english, int depth) const;

  std::string code_;
  std::string name_;
  std::map<std::string, std::string, std::less<>> entries_;
  std::vector<Pattern> patterns_;  ///< those with the most literal text first
  mutable std::map<std::string, std::string, std::less<>> remembered_;
};

/// From LC_ALL, LC_MESSAGES or LANG; "en" if there is no catalogue for that.
std::string language_of_locale();

}  // namespace looplab
