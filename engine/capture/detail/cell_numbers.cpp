#include "engine/capture/detail/cell_numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "engine/core/wording.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab::detail {
namespace {

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, problem] = fast_float::from_chars(std::to_address(text.begin()), end, value);
  return problem == std::errc() && stop == end && std::isfinite(value) ? std::optional(value)
                                                                       : std::nullopt;
}

/// Removes `mark` from the whole part, if it stands before each group of three digits.
void ungroup(std::string& number, char mark, std::size_t whole_end) {
  const std::size_t first = number.find(mark);
  if (first == 0 || first >= whole_end || (whole_end - first) % 4 != 0) return;
  for (std::size_t i = first; i < number.size(); ++i) {
    if ((number[i] == mark) != (i < whole_end && (whole_end - i) % 4 == 0)) return;
  }
  std::erase(number, mark);
}

}  // namespace

std::optional<double> CellNumbers::read(std::string_view cell) {
  if (cell.empty() || cell == "NA") return no_value;
  if (const std::optional<double> value = plain_number(cell);
      value && (decimal_mark_ == '.' || cell.find('.') == std::string_view::npos))
    return value;
  return read_unusual(cell);
}

std::optional<double> CellNumbers::read_unusual(std::string_view cell) {
  std::string text = tidy(cell);
  if (text.empty() || text == "na" || text == "n/a" || text == "#n/a" || text == "nan")
    return no_value;
  if (text.starts_with('+')) text.erase(0, 1);

  // The last mark is the decimal one, unless it is repeated as in 1,234,567.
  const std::size_t last = text.find_last_of(".,");
  const bool has_fraction = last != std::string::npos && text.find(text[last]) == last;
  const char mark = has_fraction ? text[last] : '\0';
  for (const char other : {'.', ','}) {
    if (other != mark) ungroup(text, other, has_fraction ? text.find(mark) : text.size());
  }
  if (mark == ',') std::ranges::replace(text, ',', '.');
  const std::optional<double> value = plain_number(text);
  if (!value) return refuse("is not a number");
  if (decimal_mark_ == 0) decimal_mark_ = mark;
  if (!has_fraction || mark == decimal_mark_) return value;
  return refuse(mark == ','
                    ? "has a comma, but earlier numbers have a decimal point; save the file "
                      "with one decimal mark and no thousands separator"
                    : "has a point, but earlier numbers have a decimal comma; save the file "
                      "with one decimal mark and no thousands separator");
}

std::optional<double> CellNumbers::refuse(std::string_view problem) {
  problem_ = problem;
  return std::nullopt;
}

std::optional<double> time_of_day(std::string_view cell) {
  const std::size_t colon = cell.find(':');
  if (colon == 0 || colon == std::string_view::npos || cell.size() < colon + 6 ||
      cell[colon + 3] != ':')
    return std::nullopt;
  const std::size_t hours_from = cell.find_last_not_of("0123456789", colon - 1) + 1;
  const std::string_view rest = cell.substr(colon + 4);
  const auto hours = plain_number(cell.substr(hours_from, colon - hours_from));
  const auto minutes = plain_number(cell.substr(colon + 1, 2));
  const auto seconds = CellNumbers().read(rest.substr(0, rest.find_first_not_of("0123456789.,")));
  if (!hours || !minutes || !(seconds >= 0) || *hours > 24 || *seconds > 61) return std::nullopt;
  return 3600 * *hours + 60 * *minutes + seconds.value_or(0);
}

double seconds_between(double earlier, double later) {
  constexpr double day_s = 86'400;
  return later - earlier + (later < earlier - day_s / 2 ? day_s : 0);
}

}  // namespace looplab::detail
