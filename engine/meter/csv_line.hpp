// Builds RFC 4180 lines. Each cell is given with its column's name, so that one function describes
// both the header and the rows, and they cannot drift apart.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

/// With a decimal point in every locale.
std::string with_decimals(double value, int decimals);

/// A column's name in two parts, which saves joining them for every row.
struct Column {
  Column(const char* name) : stem(name) {}
  Column(std::string_view name, std::string_view ending = {}) : stem(name), suffix(ending) {}

  std::string_view stem;
  std::string_view suffix;
};

class CsvLine {
 public:
  enum class Part { header, values };

  /// Appends to `out`.
  CsvLine(std::string& out, Part part) : out_(out), part_(part) {}

  /// Quoted if need be, and kept from being run as a spreadsheet formula.
  void text(Column column, std::string_view value);
  void count(Column column, std::int64_t value);
  /// An empty cell for no value, or NaN.
  void number(Column column, std::optional<double> value, int decimals);
  void ms(Column column, std::optional<Duration> value);
  /// As it is, for a number or a word of the program's own.
  void plain(Column column, std::string_view value);
  void end();

 private:
  friend class ColumnOrder;

  /// False if the cell is finished, because this is the header.
  bool start_cell(Column column);

  std::string& out_;
  Part part_;
  bool first_ = true;
  std::vector<std::size_t>* starts_ = nullptr;  ///< if set, it gets where each cell starts
};

/// Puts a line's cells in the order of a plain list of names, so that no released column ever
/// moves. Columns that the list lacks follow it, in the order in which they are described.
class ColumnOrder {
 public:
  /// It gives the same columns each time, and does not end the line.
  using Describe = std::function<void(CsvLine&)>;

  /// `names` are separated by spaces.
  ColumnOrder(std::string_view names, const Describe& any_row);

  const std::string& header() const { return header_; }
  void append(std::string& out, const Describe& row) const;

 private:
  void describe(CsvLine::Part part, const Describe& row) const;
  std::string_view cell(std::size_t index) const;
  void append_cells(std::string& out) const;

  std::vector<std::size_t> order_;
  std::string header_;
  // The line that was described last.
  mutable std::string cells_;
  mutable std::vector<std::size_t> starts_;
};

}  // namespace looplab
