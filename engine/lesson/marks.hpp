// A class's answer sheets as one table, marked against the lesson (docs/homework.md). Any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/lesson/answer_sheet.hpp"

namespace looplab {

class CsvLine;

struct HandedInSheet {
  std::string file;
  AnswerSheet sheet;
};

class MarksTable {
 public:
  /// `lesson` must outlive the table, and be no handout. Each sheet must have been read for it.
  MarksTable(const Lesson& lesson, std::vector<HandedInSheet> sheets);

  /// A row for each sheet, sorted by name.
  std::string csv() const;
  /// A line for each name that is on several sheets, ignoring letter case and outer spaces.
  std::vector<std::string> shared_names() const;

 private:
  struct Row : HandedInSheet {
    std::u32string sort_name;
    std::size_t sheets_with_name = 1;
  };

  void write_row(CsvLine& line, const Row& row) const;

  const Lesson& lesson_;
  std::vector<Row> rows_;
  std::vector<std::vector<const Metric*>> columns_;  ///< for each step, its measured values
};

}  // namespace looplab
