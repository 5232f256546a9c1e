#include "engine/meter/csv_line.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <sstream>
#include <utility>

namespace looplab {

std::string with_decimals(double value, int decimals) {
  std::array<char, 400> digits;  // the largest double has 309 before its point
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                     std::chars_format::fixed, decimals);
  return {digits.data(), written.ptr};
}

bool CsvLine::start_cell(Column column) {
  if (!std::exchange(first_, false)) out_ += ',';
  if (starts_ != nullptr) starts_->push_back(out_.size());
  if (part_ == Part::header) out_.append(column.stem).append(column.suffix);
  return part_ == Part::values;
}

void CsvLine::text(Column column, std::string_view value) {
  if (!start_cell(column)) return;
  constexpr auto none = std::string_view::npos;
  // Semicolons and tabs too: some spreadsheets split on them.
  const bool quoted = value.find_first_of(",;\t\"\r\n") != none;
  const std::size_t first = value.find_first_not_of(" \t\r\n");
  if (quoted) out_ += '"';
  if (first != none && std::string_view("=+-@").find(value[first]) != none) out_ += '\'';
  for (const char c : value) {
    const bool control =
        std::iscntrl(static_cast<unsigned char>(c)) != 0 && c != '\t' && c != '\r' && c != '\n';
    out_.append(c == '"' ? 2 : 1, control ? '?' : c);
  }
  if (quoted) out_ += '"';
}

void CsvLine::count(Column column, std::int64_t value) { plain(column, std::to_string(value)); }

void CsvLine::number(Column column, std::optional<double> value, int decimals) {
  if (start_cell(column) && value && !std::isnan(*value)) out_ += with_decimals(*value, decimals);
}

void CsvLine::ms(Column column, std::optional<Duration> value) {
  number(column, value ? std::optional(to_ms(*value)) : std::nullopt, 4);
}

void CsvLine::plain(Column column, std::string_view value) {
  if (start_cell(column)) out_ += value;
}

void CsvLine::end() {
  out_ += "\r\n";
  first_ = true;
}

ColumnOrder::ColumnOrder(std::string_view names, const Describe& any_row) {
  std::vector<std::string> listed;
  std::istringstream words{std::string(names)};
  for (std::string name; words >> name;) listed.push_back(name);

  describe(CsvLine::Part::header, any_row);
  for (std::size_t i = 0; i + 1 < starts_.size(); ++i) order_.push_back(i);
  std::ranges::sort(
      order_, {}, [&](std::size_t i) { return std::pair(std::ranges::find(listed, cell(i)), i); });
  append_cells(header_);
}

void ColumnOrder::append(std::string& out, const Describe& row) const {
  describe(CsvLine::Part::values, row);
  append_cells(out);
}

void ColumnOrder::describe(CsvLine::Part part, const Describe& row) const {
  cells_.clear();
  starts_.clear();
  CsvLine line(cells_, part);
  line.starts_ = &starts_;
  row(line);
  line.plain("", "");  // so that the last cell ends like the others
}

std::string_view ColumnOrder::cell(std::size_t index) const {
  return std::string_view(cells_).substr(starts_[index], starts_[index + 1] - starts_[index] - 1);
}

void ColumnOrder::append_cells(std::string& out) const {
  CsvLine line(out, CsvLine::Part::values);
  for (const std::size_t index : order_) line.plain("", cell(index));
  line.end();
}

}  // namespace looplab
