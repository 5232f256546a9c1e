#include "app/platform/catalogue.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "engine/core/assets.hpp"
#include "engine/core/json.hpp"
#include "engine/core/log.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

struct Token {
  std::string_view text;
  bool in_braces = false;  ///< `text` is then what lies between them
};

/// Cuts a placeholder, or the text up to the next, off `rest`. An unpaired brace counts as text.
Token take_token(std::string_view& rest) {
  Token token{rest.substr(0, rest.find('{', 1))};
  int depth = 0;
  for (std::size_t i = 0; rest.starts_with('{') && i < rest.size() && !token.in_braces; ++i) {
    depth += rest[i] == '{' ? 1 : rest[i] == '}' ? -1 : 0;
    if (depth == 0) token = {rest.substr(1, i - 1), true};
  }
  rest.remove_prefix(token.text.size() + (token.in_braces ? 2 : 0));
  return token;
}

/// Whether it is a field as a format writes it: {} or {:.1f}.
bool is_unnumbered(const Token& token) { return token.text.empty() || token.text.starts_with(':'); }

}  // namespace

bool placeholders_fit(std::string_view key, std::string_view translation) {
  std::set<std::string> wanted;
  for (int field = 0; !key.empty();) {
    const Token token = take_token(key);
    if (token.in_braces)
      wanted.insert(is_unnumbered(token) ? std::to_string(field++) : std::string(token.text));
  }
  std::set<std::string> found;
  while (!translation.empty()) {
    const Token token = take_token(translation);
    if (token.in_braces) {
      found.emplace(token.text);
    } else if (token.text.find_first_of("{}") != std::string_view::npos) {
      return false;
    }
  }
  return found == wanted;
}

Catalogue::Catalogue(std::string_view code) : code_(code) {
  const Json document = Json::parse(built_in_or_file("language", code_));
  document.expect_format("looplab-language", 1);
  name_ = document.at("name").string();
  for (const Json& entry : document.at("texts").members()) {
    if (placeholders_fit(entry.key(), entry.string())) {
      entries_[entry.key()] = entry.string();
    } else {
      log(LogLevel::warn, fmt::format("{}: the translation of {} has the wrong placeholders", code_,
                                      in_quotes(entry.key())));
    }
  }
}

void Catalogue::append(TextView text, std::string& out) const {
  const auto entry = text.key().empty() ? entries_.end() : entries_.find(text.key());
  if (text.field_count() == 0) {
    out += entry != entries_.end() ? entry->second : text.english();
    return;
  }
  // A format without an entry, such as "{}: {}", still has its fields translated.
  std::string_view rest = entry != entries_.end() ? entry->second : text.key();
  for (std::size_t next = 0; !rest.empty();) {
    const Token token = take_token(rest);
    if (!token.in_braces) {
      out += token.text;
      continue;
    }
    std::size_t field = next++;
    if (!is_unnumbered(token)) std::from_chars(&token.text.front(), &token.text.back() + 1, field);
    append(text.field(field), out);
  }
}

std::string_view Catalogue::translate(TextView text, std::string& buffer) const {
  if (entries_.empty() || text.key().empty()) return text.english();
  buffer.clear();
  append(text, buffer);
  return buffer;
}

std::string Catalogue::translate(TextView text) const {
  std::string buffer;
  return std::string(translate(text, buffer));
}

std::string language_of_locale() {
  const std::string code = os::language();
  return find_asset(fmt::format("languages/{}.json", code)) ? code : "en";
}

}  // namespace looplab
