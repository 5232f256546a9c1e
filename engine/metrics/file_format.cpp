#include "engine/metrics/file_format.hpp"

#include "engine/metrics/csv_formats.hpp"

namespace looplab {

std::span<const FileKind> file_kinds() {
  static constexpr std::array kinds{
      FileKind{"csv", "Write a row every 0.25 s.", ".csv", make_rows_csv},
      FileKind{"frames-csv", "Write a row for each frame.", "-frames.csv", make_frames_csv},
      FileKind{"escapes-csv", "Write a row for each escape.", "-escapes.csv", make_escapes_csv},
  };
  return kinds;
}

}  // namespace looplab
