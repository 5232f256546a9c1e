// Splits one row of a CSV file into its cells. libcsv does the parsing.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's name

namespace looplab::detail {

class CsvRow {
 public:
  explicit CsvRow(char separator);

  /// Starts a row, or goes on with one that `is_open`.
  void add_line(std::string_view line);
  /// Whether the last line ended within quotes.
  bool is_open() const { return open_; }
  /// Ends an open row where it stands.
  void close();
  /// A row of exactly this line.
  void read_alone(std::string_view line) {
    add_line(line);
    close();
  }

  std::size_t size() const { return ends_.size(); }
  /// Up to the last cell that is not empty.
  std::size_t filled() const { return filled_; }
  std::size_t bytes() const { return bytes_; }
  /// Empty past the end.
  std::string_view operator[](std::size_t index) const {
    if (index >= size()) return {};
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {text_.data() + begin, ends_[index] - begin};
  }

 private:
  static void on_cell(void* text, std::size_t size, void* row) noexcept;
  static void on_row_end(int terminator, void* row) noexcept;
  void parse(std::string_view text);

  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string text_;  ///< of all the cells
  std::vector<std::size_t> ends_;
  std::size_t filled_ = 0;
  std::size_t bytes_ = 0;
  bool open_ = false;
};

/// Splits a line at whichever separator gives the most cells.
class LineSplitter {
 public:
  const CsvRow& split(std::string_view line);
  char separator() const { return separators.at(widest_); }

 private:
  // With a single column there is no separator to see, and a comma can only be a decimal one.
  static constexpr std::array separators{';', ',', '\t'};

  std::array<CsvRow, 3> rows_{CsvRow(separators[0]), CsvRow(separators[1]), CsvRow(separators[2])};
  std::size_t widest_ = 0;
};

/// The first lines of `text` that hold anything. A last one that may go on is left out, unless the
/// text `is_whole`.
std::vector<std::string_view> first_lines(std::string_view text, bool is_whole);

}  // namespace looplab::detail
