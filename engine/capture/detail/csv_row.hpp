// Splits one row of a CSV file into its cells. libcsv does the parsing.
#pragma once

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

}  // namespace looplab::detail
