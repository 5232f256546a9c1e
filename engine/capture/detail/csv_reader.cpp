// read_csv_capture: the rows below the header.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/capture/detail/builder.hpp"
#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/csv_header.hpp"
#include "engine/capture/detail/csv_row.hpp"
#include "engine/capture/detail/plain_log.hpp"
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
  bool is_frame = true;  ///< not the first time stamp, or an uptime
};

bool starts_with_one_of(std::string_view cell, std::string_view characters) {
  return !cell.empty() && characters.find(cell[0]) != std::string_view::npos;
}

/// "1,250" reads as 1.25, but among whole numbers it may as well mean 1250.
class ThousandsWatch {
 public:
  explicit ThousandsWatch(char group_mark) : mark_(group_mark) {}

  void add(std::int64_t line, std::string_view cell) {
    if (has_decimals_ || cell.empty()) return;
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos) {
      ++whole_;
    } else if (cell[mark] != mark_ || mark > 3 || cell.size() != mark + 4 || cell[0] == '0') {
      has_decimals_ = true;
    } else if (doubtful_++ == 0) {
      first_ = {line, std::string(cell)};
    }
  }

  void refuse_if_in_doubt(const CaptureInput& input) const {
    if (has_decimals_ || doubtful_ == 0 || whole_ <= doubtful_) return;
    input.fail(first_.first,
               fmt::format("{} among whole numbers could have a decimal mark or a thousands "
                           "separator; save the file with no thousands separator",
                           in_quotes(first_.second)));
  }

 private:
  char mark_;
  bool has_decimals_ = false;
  std::int64_t whole_ = 0;
  std::int64_t doubtful_ = 0;
  std::pair<std::int64_t, std::string> first_;
};

class CsvReader {
 public:
  CsvReader(CaptureInput& input, const FrameChoice& choice)
      : input_(input),
        header_(find_header(input)),
        row_(header_.separator),
        builder_(input, header_.tool, choice),
        thousands_(header_.separator == ';' && header_.width > 1 ? '.' : ','),
        least_cells_(header_.optional_from),
        least_filled_(header_.optional_from) {
    for (const CsvHeader::Column& column : header_.columns)
      builder_.name_column(column.field, column.name);
  }

  Capture read() {
    while (const std::optional<std::string_view> line = input_.next_line()) {
      if (repeats_header(*line)) {
        last_stamp_ = no_value;
        continue;
      }
      const std::int64_t number = input_.line_number();
      const bool quotes_match = read_row(*line);
      if (row_.filled() == 0 || is_unreals_ending()) continue;
      pass_on_waiting_row();
      take_row(number);
      if (!quotes_match && input_.line_number() > number) input_.fail(number, unclosed);
      waiting_.may_be_cut = waiting_.may_be_cut || !quotes_match;
    }
    if (totals_.first > 0) input_.fail(totals_.first, totals_.second);
    const std::int64_t cut_line = waiting_.may_be_cut ? waiting_.line : 0;
    if (cut_line == 0) pass_on_waiting_row();
    thousands_.refuse_if_in_doubt(input_);
    Capture capture = builder_.finish(cut_line);
    capture.logged_time = header_.time;
    capture.uptime_was_left_out = had_uptime_;
    return capture;
  }

 private:
  static constexpr std::string_view unclosed = "a quotation mark in this row is never closed";
  static constexpr std::string_view goes_back = "is earlier than the row before";

  /// As where two files were joined.
  bool repeats_header(std::string_view line) const {
    return line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0) == header_.line;
  }

  /// The header again, with the columns that were added meanwhile, and a row of metadata.
  bool is_unreals_ending() const {
    if (header_.tool != unreal_tool) return false;
    const auto time =
        std::ranges::find(header_.columns, Field::frame_time, &CsvHeader::Column::field);
    for (std::size_t i = 0; i < row_.filled(); ++i) {
      if (row_[i].starts_with('[') && plain_name(row_[i]) == "hasheaderrowatend") return true;
    }
    return row_[0] == "[platform]" || plain_name(row_[time->index]) == "frametime";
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
    if (waiting_.is_frame) builder_.add(waiting_.line, waiting_.names, waiting_.values);
  }

  void take_row(std::int64_t line) {
    // Some tools name more columns than they ever fill.
    const bool is_first = waiting_.line == 0;
    if (is_first) {
      const CsvHeader::Column& first = header_.columns.front();
      starts_with_number_ = (first.index > 0 || first.field > Field::frame_time) &&
                            header_.tool != unreal_tool && !time_of_day(row_[0]) &&
                            starts_with_one_of(row_[0], "0123456789");
      least_cells_ = std::min(least_cells_, std::max(row_.filled(), last_column_read() + 1));
      least_filled_ =
          std::min(least_cells_, row_.size() < least_cells_ ? least_cells_ : row_.filled());
    }
    waiting_.line = line;
    waiting_.problem.clear();
    waiting_.is_frame = true;
    // A spreadsheet pads a cut row with empty cells.
    waiting_.may_be_cut = row_.size() < least_cells_ || row_.filled() < least_filled_;
    if (has_lost_decimals()) waiting_.may_be_cut = true;
    least_filled_ = std::min(least_filled_, row_.filled());

    if (row_.size() < least_cells_ ||
        (row_.filled() > header_.width && header_.tool != unreal_tool)) {
      waiting_.problem =
          fmt::format("this row has {}, but the header has {}",
                      count_of(static_cast<std::int64_t>(row_.size()), "cell", "cells"),
                      with_thousands(static_cast<std::int64_t>(header_.width)));
      return;
    }
    watch_for_totals(line);
    take_cells();
    // MangoHud can time its first frame from when the computer started.
    if (is_first && header_.tool == mangohud_tool && waiting_.values[Field::fps] < 0.1) {
      had_uptime_ = true;
      waiting_.is_frame = false;
      waiting_.problem.clear();
    }
  }

  /// Rows that start with a word, where the others have a number, are totals if they end the file.
  void watch_for_totals(std::int64_t line) {
    if (!starts_with_number_ || starts_with_one_of(row_[0], "0123456789+-") ||
        CellNumbers().read(row_[0])) {
      totals_.first = 0;
    } else if (totals_.first == 0 && tidy(row_[0]) != "error") {
      totals_ = {
          line,
          fmt::format(
              "this row starts with {} where the others have a number; remove any row of totals",
              in_quotes(row_[0]))};
    }
  }

  /// Only the frame time must be right. Any other cell that cannot be true counts as unknown.
  void take_cells() {
    for (const CsvHeader::Column& column : header_.columns) {
      const std::string_view cell = row_[column.index];
      const bool is_time = column.field == Field::frame_time;
      const std::string_view why = is_time ? take_frame_time(cell) : take_cell(column.field, cell);
      if (why.empty()) continue;
      waiting_.may_be_cut = waiting_.may_be_cut || why == goes_back || ends_in_mid_value(column);
      if (is_time) waiting_.problem = fmt::format("{}: {} {}", column.name, in_quotes(cell), why);
    }
  }

  // These two return what is wrong with the cell.

  std::string_view take_frame_time(std::string_view cell) {
    CellNumbers& numbers = numbers_[Field::frame_time];
    const bool is_clock_face = header_.time && header_.time->unit == clock_face;
    const std::optional<double> value = is_clock_face ? time_of_day(cell) : numbers.read(cell);
    if (!value) return is_clock_face ? "is not a time of day" : numbers.problem();
    thousands_.add(waiting_.line, cell);
    double time = *value;
    if (header_.time && header_.time->is_clock && !std::isnan(time)) {
      const double before = std::exchange(last_stamp_, time);
      waiting_.is_frame = !std::isnan(before);
      time = is_clock_face ? seconds_between(before, time) : time - before;
      if (time < 0) return goes_back;
    }
    if (header_.time) time *= header_.time->ms_per_unit;
    waiting_.values[Field::frame_time] = time;
    return why_impossible(Field::frame_time, time);
  }

  std::string_view take_cell(Field field, std::string_view cell) {
    if (field < Field::frame_time) {
      waiting_.names.at(index_of(field)) = cell;
      return {};
    }
    std::optional<double> value = value_of_word(field, cell);
    if (!value) value = numbers_[field].read(cell);
    const std::string_view why = value ? why_impossible(field, *value) : numbers_[field].problem();
    const double before = waiting_.values[field];
    waiting_.values.set(field, value.value_or(no_value), !why.empty());
    // This is MangoHud's last column, so it is how a row that lost its last digits shows.
    return field == Field::elapsed_ns && waiting_.values[field] < before ? goes_back : why;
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
    return ++last_numbers_ > 20 && !input_.line_was_ended() && usual >= 2 && decimals < usual;
  }

  /// As after the "N" of "NA", or the "1e" of "1e3".
  bool ends_in_mid_value(const CsvHeader::Column& column) const {
    const std::string_view cell = row_[column.index];
    return !input_.line_was_ended() && column.index + 1 == row_.size() && !cell.empty() &&
           (cell == "N" || std::string_view("eE+-").find(cell.back()) != std::string_view::npos);
  }

  std::size_t last_column_read() const { return header_.columns.back().index; }

  CaptureInput& input_;
  CsvHeader header_;
  CsvRow row_;
  PerField<CellNumbers> numbers_;
  CaptureBuilder builder_;
  ThousandsWatch thousands_;
  WaitingRow waiting_;
  double last_stamp_ = no_value;
  bool had_uptime_ = false;
  std::pair<std::int64_t, std::string> totals_;  ///< the line and the message; 0 for none
  bool starts_with_number_ = false;              ///< such as a frame's number
  std::optional<std::size_t> usual_decimals_;    ///< in the last column; 0 if they vary
  std::int64_t last_numbers_ = 0;
  std::size_t least_cells_;   ///< that a row must have
  std::size_t least_filled_;  ///< of any row so far
};

}  // namespace

Capture read_csv_capture(CaptureInput& input, const FrameChoice& choice) {
  input.limit_to(CaptureLimits::csv_mib, "a capture");
  return CsvReader(input, choice).read();
}

}  // namespace looplab::detail
