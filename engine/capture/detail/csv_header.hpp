// Finds a CSV capture's header below any title lines, and says what its columns hold.
#pragma once

#include <vector>

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/fields.hpp"
#include "engine/capture/detail/input.hpp"

namespace looplab::detail {

struct CsvHeader {
  struct Column {
    std::size_t index = 0;
    Field field{};
    std::string name;
  };

  char separator = ',';
  std::string_view tool;
  std::vector<Column> columns;  ///< only those that are read, from left to right
  std::size_t width = 0;
  std::size_t optional_from = 0;   ///< a row may end here
  std::string line;                ///< as it stands, since joined files repeat it
  std::optional<LoggedTime> time;  ///< unless the tool has its own, known unit
};

/// Reads up to the header and no further.
CsvHeader find_header(CaptureInput& input);

}  // namespace looplab::detail
