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

struct FormatPart {
  std::string_view text;
  bool in_braces = false;  ///< `text` is then what lies between them
};

/// Cuts a placeholder, or the text up to the next, off `rest`. An unpaired brace counts as text.
FormatPart take_part(std::string_view& rest) {
  FormatPart part{rest.substr(0, rest.find('{', 1))};
  int depth = 0;
  for (std::size_t i = 0; rest.starts_with('{') && i < rest.size() && !part.in_braces; ++i) {
    depth += rest[i] == '{' ? 1 : rest[i] == '}' ? -1 : 0;
    if (depth == 0) part = {rest.substr(1, i - 1), true};
  }
  rest.remove_prefix(part.text.size() + (part.in_braces ? 2 : 0));
  return part;
}

/// Whether it is a field as a format writes it: {} or {:.1f}.
bool is_unnumbered(const FormatPart& part) {
  return part.text.empty() || part.text.starts_with(':');
}

}  // namespace

bool placeholders_fit(std::string_view key, std::string_view translation) {
  std::set<std::string> wanted;
  for (int field = 0; !key.empty();) {
    const FormatPart part = take_part(key);
    if (part.in_braces)
      wanted.insert(is_unnumbered(part) ? std::to_string(field++) : std::string(part.text));
  }
  std::set<std::string> found;
  while (!translation.empty()) {
    const FormatPart part = take_part(translation);
    if (part.in_braces) {
      found.emplace(part.text);
    } else if (part.text.find_first_of("{}") != std::string_view::npos) {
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
    const FormatPart part = take_part(rest);
    if (!part.in_braces) {
      out += part.text;
      continue;
    }
    std::size_t field = next++;
    if (!is_unnumbered(part)) std::from_chars(&part.text.front(), &part.text.back() + 1, field);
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
