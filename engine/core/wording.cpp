#include "engine/core/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>
#include <vector>

#include "engine/core/utf8.hpp"
#include "engine/os/text.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

constexpr std::size_t longest_quote = 60;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  if (names.empty()) return {};
  typed = typed.substr(0, longest_quote);
  return *std::ranges::min_element(
      names, {}, [typed](std::string_view name) { return edit_distance(typed, name); });
}

bool resembles(std::string_view typed, std::string_view name) {
  return typed.size() <= longest_quote &&
         edit_distance(typed, name) <= std::max<std::size_t>(name.size() / 3, 1);
}

std::string advice_for(std::string_view typed, std::span<const std::string_view> names,
                       std::string_view otherwise) {
  std::string_view meant = nearest_name(typed, names);
  if (!resembles(typed, meant)) {
    // Whoever writes "fps" means a name that has it, however short some other is.
    constexpr std::size_t shortest_part = 3;
    const std::string part = tidy(typed);
    std::vector<std::string_view> holders;
    std::ranges::copy_if(names, std::back_inserter(holders), [&](std::string_view name) {
      return part.size() >= shortest_part && name.find(part) != std::string_view::npos;
    });
    meant = nearest_name(typed, holders);
  }
  return meant.empty() ? std::string(otherwise) : "did you mean " + in_quotes(meant) + '?';
}

std::string count_of(std::int64_t count, std::string_view one, std::string_view many) {
  return with_thousands(count).append(" ").append(count == 1 ? one : many);
}

std::string list_of(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

std::string in_quotes(std::string_view text) {
  return '"' + printable(cut_to(text, longest_quote)) +
         (text.size() > longest_quote ? "...\"" : "\"");
}

std::string printable(std::string_view text) {
  std::string clean(text);
  std::ranges::replace_if(clean, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
  return clean;
}

std::string tidy(std::string_view typed) {
  const std::size_t first = typed.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  std::string text(typed.substr(first, typed.find_last_not_of(" \t") - first + 1));
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./=,:+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return os::quoted_for_shell(text);
}

std::string local_time(const char* format) {
  const std::tm local = os::local_time();
  std::ostringstream text;
  text << std::put_time(&local, format);
  return text.str();
}

std::string with_thousands(std::int64_t number) {
  const std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  std::string grouped;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > first && (digits.size() - i) % 3 == 0) grouped += ',';
    grouped += digits[i];
  }
  return grouped;
}

std::string wrapped(std::string_view text, std::size_t indent, std::string_view lead) {
  const std::size_t room = terminal_columns - indent;
  std::string lines;
  if (lead.size() >= indent && !lead.empty() && !lead.ends_with(' '))
    lines = fmt::format("{}\n", std::exchange(lead, {}));
  while (!text.empty()) {
    std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    if (end == std::string_view::npos) end = text.find(' ');  // one word is too long
    end = std::min({end, text.find('\n'), text.size()});
    lines += fmt::format("{:{}}{}\n", std::exchange(lead, {}), indent, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string signed_percent(double share) {
  if (std::abs(share) < 0.0005) return "0.0%";
  return fmt::format("{:+.{}f}%", 100 * share, std::abs(share) < 1 ? 1 : 0);
}

}  // namespace looplab
