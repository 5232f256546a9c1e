// read_csv_capture: the rows below the header.
#include <fmt/core.h>

#include <algorithm>

#include "engine/capture/detail/builder.hpp"
#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/csv_header.hpp"
#include "engine/capture/detail/csv_row.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

/// A row that is cut short is an error, unless it is the last. So each waits here until it is known
/// whether another follows.
struct WaitingRow {
  std::int64_t line = 0;  ///< 0 if there is none
  RowValues values;
  RowNames names;
  std::string problem;
  bool may_be_cut = false;
};

bool starts_with_one_of(std::string_view cell, std::string_view characters) {
  return !cell.empty() && characters.find(cell[0]) != std::string_view::npos;
}

class CsvReader {
 public:
  explicit CsvReader(CaptureInput& input)
      : input_(input),
        header_(find_header(input)),
        row_(header_.separator),
        builder_(input, header_.tool),
        least_cells_(header_.optional_from),
        least_filled_(header_.optional_from) {}

  Capture read(std::string_view process) {
    while (const std::optional<std::string_view> line = input_.next_line()) {
      if (repeats_header(*line)) continue;
      const std::int64_t number = input_.line_number();
      const bool quotes_match = read_row(*line);
      if (row_.filled() == 0) continue;
      pass_on_waiting_row();
      take_row(number);
      if (!quotes_match && input_.line_number() > number) input_.fail(number, unclosed);
      waiting_.may_be_cut = waiting_.may_be_cut || !quotes_match;
    }
    const std::int64_t cut_line = waiting_.may_be_cut ? waiting_.line : 0;
    if (cut_line == 0) pass_on_waiting_row();
    return builder_.finish(process, cut_line);
  }

 private:
  static constexpr std::string_view unclosed = "a quotation mark in this row is never closed";
  static constexpr std::string_view goes_back = "is earlier than the row before";

  /// As where two files were joined.
  bool repeats_header(std::string_view line) const {
    return line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0) == header_.line;
  }

  /// False if the file ended within quotes.
  bool read_row(std::string_view first_line) {
    const std::int64_t number = input_.line_number();
    for (row_.add_line(first_line); row_.is_open();) {
      const std::optional<std::string_view> more = input_.next_line();
      if (!more) {
        row_.close();
        return false;
      }
      if (row_.bytes() > CaptureLimits::line_kib << 10) input_.fail(number, unclosed);
      row_.add_line(*more);
    }
    return true;
  }

  void pass_on_waiting_row() {
    if (waiting_.line == 0) return;
    if (!waiting_.problem.empty()) input_.fail(waiting_.line, waiting_.problem);
    builder_.add(waiting_.line, waiting_.names, waiting_.values);
  }

  void take_row(std::int64_t line) {
    // Some tools name more columns than they ever fill.
    if (waiting_.line == 0) {
      starts_with_number_ =
          header_.columns.front().index > 0 && starts_with_one_of(row_[0], "0123456789");
      least_cells_ = std::min(least_cells_, std::max(row_.filled(), last_column_read() + 1));
      least_filled_ =
          std::min(least_cells_, row_.size() < least_cells_ ? least_cells_ : row_.filled());
    }
    waiting_.line = line;
    waiting_.problem.clear();
    // A spreadsheet pads a cut row with empty cells.
    waiting_.may_be_cut = row_.size() < least_cells_ || row_.filled() < least_filled_;
    if (has_lost_decimals()) waiting_.may_be_cut = true;
    least_filled_ = std::min(least_filled_, row_.filled());

    if (row_.size() < least_cells_ || row_.filled() > header_.width) {
      waiting_.problem =
          fmt::format("this row has {}, but the header has {}",
                      count_of(static_cast<std::int64_t>(row_.size()), "cell", "cells"),
                      with_thousands(static_cast<std::int64_t>(header_.width)));
      return;
    }
    if (starts_with_number_ && !starts_with_one_of(row_[0], "0123456789+-") &&
        !CellNumbers().read(row_[0])) {
      waiting_.problem = fmt::format(
          "this row starts with {} where the others have a number; remove any row of totals",
          in_quotes(row_[0]));
      return;
    }
    for (const CsvHeader::Column& column : header_.columns) {
      const std::string_view why = take_cell(column.field, row_[column.index]);
      if (why.empty()) continue;
      waiting_.problem = fmt::format("{}: {} {}", column.name, in_quotes(row_[column.index]), why);
      waiting_.may_be_cut = waiting_.may_be_cut || why == goes_back || ends_in_mid_value(column);
      return;
    }
  }

  /// Returns what is wrong with it.
  std::string_view take_cell(Field field, std::string_view cell) {
    if (field < Field::frame_time) {
      waiting_.names.at(index_of(field)) = cell;
      return {};
    }
    if (field == Field::dropped && cell.size() > 1) {
      const std::string word = tidy(cell);
      cell = word == "true" ? "1" : word == "false" ? "0" : cell;
    }
    const std::optional<double> value = numbers_[field].read(cell);
    if (!value) return numbers_[field].problem();
    // This is MangoHud's last column, so it is how a row that lost its last digits shows.
    if (field == Field::elapsed_ns && *value < waiting_.values[field]) return goes_back;
    waiting_.values[field] = *value;
    return why_impossible(field, *value);
  }

  /// Most tools write a fixed number of decimals, so a last number that has fewer was cut.
  bool has_lost_decimals() {
    const std::string_view cell = row_[last_column_read()];
    if (last_column_read() + 1 != row_.size() || !starts_with_one_of(cell, "0123456789-"))
      return false;
    const std::size_t decimals =
        cell.size() - std::min(cell.find_first_of(".,"), cell.size() - 1) - 1;
    const std::size_t usual = usual_decimals_.value_or(decimals);
    usual_decimals_ = decimals == usual ? usual : 0;
    // A spreadsheet drops trailing zeros, but not from only one number in so many.
    return ++last_numbers_ > 20 && !input_.line_was_ended() && usual >= 3 && decimals < usual;
  }

  /// As after the "N" of "NA", or the "1e" of "1e3".
  bool ends_in_mid_value(const CsvHeader::Column& column) const {
    const std::string_view cell = row_[column.index];
    return !input_.line_was_ended() && column.index + 1 == row_.size() &&
           (cell == "N" || std::string_view("eE+-").find(cell.back()) != std::string_view::npos);
  }

  std::size_t last_column_read() const { return header_.columns.back().index; }

  CaptureInput& input_;
  CsvHeader header_;
  CsvRow row_;
  PerField<CellNumbers> numbers_;
  CaptureBuilder builder_;
  WaitingRow waiting_;
  bool starts_with_number_ = false;            ///< in a column that is not read, such as a time
  std::optional<std::size_t> usual_decimals_;  ///< in the last column; 0 if they vary
  std::int64_t last_numbers_ = 0;
  std::size_t least_cells_;   ///< that a row must have
  std::size_t least_filled_;  ///< of any row so far
};

}  // namespace

Capture read_csv_capture(CaptureInput& input, std::string_view process) {
  input.limit_to(CaptureLimits::csv_mib, "a capture");
  return CsvReader(input).read(process);
}

}  // namespace looplab::detail
