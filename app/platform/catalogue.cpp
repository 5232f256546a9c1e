#include "app/platform/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "engine/core/assets.hpp"
#include "engine/core/json.hpp"

namespace looplab {
namespace {

std::optional<std::vector<std::string_view>> blanks_in(std::string_view text,
                                                       const std::vector<std::string>& literals) {
  if (!text.starts_with(literals.front())) return std::nullopt;
  text.remove_prefix(literals.front().size());
  if (!text.ends_with(literals.back())) return std::nullopt;
  text.remove_suffix(literals.back().size());
  std::vector<std::string_view> blanks;
  for (std::size_t i = 1; i + 1 < literals.size(); ++i) {
    const std::size_t at = text.find(literals[i]);
    if (at == std::string_view::npos) return std::nullopt;
    blanks.push_back(text.substr(0, at));
    text.remove_prefix(at + literals[i].size());
  }
  blanks.push_back(text);
  return blanks;
}

}  // namespace

Catalogue::Catalogue(std::string_view code) : code_(code) {
  const Json document = Json::parse(built_in_or_file("language", code_));
  document.expect_format("looplab-language", 1);
  name_ = document.at("name").string();
  for (const Json& entry : document.at("texts").members()) {
    entries_[entry.key()] = entry.string();
    Pattern pattern{.translation = entry.string()};
    std::string_view rest = entry.key();
    for (std::size_t at = rest.find("{}"); at != std::string_view::npos; at = rest.find("{}")) {
      pattern.literals.emplace_back(rest.substr(0, at));
      rest.remove_prefix(at + 2);
    }
    pattern.literals.emplace_back(rest);
    if (pattern.literals.size() > 1) patterns_.push_back(std::move(pattern));
  }
  std::ranges::sort(patterns_, std::greater(), [](const Pattern& pattern) {
    std::size_t letters = 0;
    for (const std::string& literal : pattern.literals) letters += literal.size();
    return std::pair(letters, std::string_view(pattern.translation));  // so that ties fall one way
  });
}

std::string Catalogue::look_up(std::string_view english, int depth) const {
  constexpr int deepest = 3;
  if (const auto found = entries_.find(english); found != entries_.end()) return found->second;
  if (depth == deepest) return std::string(english);
  for (const Pattern& pattern : patterns_) {
    const auto blanks = blanks_in(english, pattern.literals);
    if (!blanks) continue;
    std::string text;
    for (std::string_view rest = pattern.translation; !rest.empty();) {
      const bool is_blank = rest.size() >= 3 && rest[0] == '{' && rest[2] == '}';
      text += is_blank ? look_up(blanks->at(rest[1] - '0'), depth + 1) : std::string(1, rest[0]);
      rest.remove_prefix(is_blank ? 3 : 1);
    }
    return text;
  }
  return std::string(english);
}

std::string_view Catalogue::translate(std::string_view english) const {
  if (entries_.empty()) return english;
  if (const auto found = remembered_.find(english); found != remembered_.end())
    return found->second;
  return remembered_.emplace(english, look_up(english, 0)).first->second;
}

void Catalogue::forget() {
  constexpr std::size_t most_remembered = 4000;
  if (remembered_.size() > most_remembered) remembered_.clear();
}

std::string language_of_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    const std::string_view locale = value;
    const std::string code(locale.substr(0, locale.find_first_of("_.@-")));
    return find_asset(fmt::format("languages/{}.json", code)) ? code : "en";
  }
  return "en";
}

}  // namespace looplab
