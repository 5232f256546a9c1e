// One language's translations of the window's English texts, from assets/languages.
//
// A key is a whole English text or the format of a Text, and only an exact match counts. In a
// translation, {0} stands for the format's first field, {1} for its second, and so on.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "engine/core/text.hpp"

namespace looplab {

class Catalogue {
 public:
  /// `code` is one of `built_in_names("language")`, or a path. An entry whose placeholders do not
  /// fit is left out with a warning in the log, so that its text shows in English.
  explicit Catalogue(std::string_view code = "en");

  const std::string& code() const { return code_; }
  const std::string& name() const { return name_; }
  const std::map<std::string, std::string, std::less<>>& entries() const { return entries_; }

  /// The result may lie in `buffer`, which can be used again to avoid allocating.
  std::string_view translate(TextView text, std::string& buffer) const;
  std::string translate(TextView text) const;

 private:
  void append(TextView text, std::string& out) const;

  std::string code_;
  std::string name_;
  std::map<std::string, std::string, std::less<>> entries_;
};

/// Whether `translation` has a numbered placeholder for each field of `key`, the same named ones as
/// a lesson's explanation (such as {main_fps}), and no other braces.
bool placeholders_fit(std::string_view key, std::string_view translation);

/// From LC_ALL, LC_MESSAGES or LANG; "en" if there is no catalogue for that.
std::string language_of_locale();

}  // namespace looplab
