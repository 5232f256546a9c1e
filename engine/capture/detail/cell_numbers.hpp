// Reads the numbers of one column, as a tool wrote them or as a spreadsheet saved them again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace looplab::detail {

class CellNumbers {
 public:
  /// NaN for an empty cell or NA. If it is no number: none, and `problem` says why.
  std::optional<double> read(std::string_view cell);
  std::string_view problem() const { return problem_; }

 private:
  std::optional<double> read_unusual(std::string_view cell);
  std::optional<double> refuse(std::string_view problem);

  /// The first number that has one decides it. A column with both might mean 1,234 either way.
  char decimal_mark_ = 0;
  std::string_view problem_;
};

/// The seconds since midnight in a cell such as "24-10-2025 16:56:05" or "16:56:05.25".
std::optional<double> time_of_day(std::string_view cell);
/// From one time of day to the next, which may be after midnight.
double seconds_between(double earlier, double later);

}  // namespace looplab::detail
