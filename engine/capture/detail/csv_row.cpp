#include "engine/capture/detail/csv_row.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

namespace looplab::detail {
namespace {

void delete_parser(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

}  // namespace

CsvRow::CsvRow(char separator) : parser_(new csv_parser, delete_parser) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), 1 << 16);  // its buffer grows by this much at a time
}

void CsvRow::add_line(std::string_view line) {
  if (!open_) {
    text_.clear();
    ends_.clear();
    filled_ = bytes_ = 0;
  }
  open_ = true;
  parse(line);
  parse("\n");
}

void CsvRow::close() {
  csv_fini(parser_.get(), on_cell, on_row_end, this);
  open_ = false;
}

void CsvRow::parse(std::string_view text) {
  bytes_ += text.size();
  // Outside its strict mode, libcsv fails only for want of memory.
  if (!text.empty() &&
      csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row_end, this) != text.size())
    throw std::bad_alloc();
}

void CsvRow::on_cell(void* text, std::size_t size, void* row) noexcept {
  CsvRow& self = *static_cast<CsvRow*>(row);
  if (size > 0) {
    self.text_.append(static_cast<const char*>(text), size);
    self.filled_ = self.ends_.size() + 1;
  }
  self.ends_.push_back(self.text_.size());
}

void CsvRow::on_row_end(int /*terminator*/, void* row) noexcept {
  static_cast<CsvRow*>(row)->open_ = false;
}

const CsvRow& LineSplitter::split(std::string_view line) {
  for (CsvRow& row : rows_) {
    row.read_alone(line);
  }
  widest_ =
      static_cast<std::size_t>(std::ranges::max_element(rows_, {}, &CsvRow::size) - rows_.begin());
  return rows_.at(widest_);
}

std::vector<std::string_view> first_lines(std::string_view text, bool is_whole) {
  constexpr std::size_t most_lines = 200;
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < most_lines) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (line.size() == text.size() && !is_whole) break;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.find_first_not_of(" \t,;") != std::string_view::npos) lines.push_back(line);
  }
  return lines;
}

}  // namespace looplab::detail
