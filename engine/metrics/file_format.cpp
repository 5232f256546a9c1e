#include "engine/metrics/file_format.hpp"

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/metrics/formats.hpp"

namespace looplab {

std::span<const FileKind> file_kinds() {
  static constexpr std::array kinds{
      FileKind{"csv", "Write a row every 0.25 s.", ".csv", make_rows_csv},
      FileKind{"frames-csv", "Write a row for each frame.", "-frames.csv", make_frames_csv},
      FileKind{"escapes-csv", "Write a row for each escape.", "-escapes.csv", make_escapes_csv},
      FileKind{"histogram-csv", "Write the histogram of frame and step times.", "-histogram.csv",
               make_histogram_csv},
      FileKind{"trace", "Write Chrome trace JSON, for Perfetto and Tracy.", {}, make_trace, true},
      FileKind{"motion-csv", "Write the energy and the watched body after each step.",
               "-motion.csv", make_motion_csv},
  };
  return kinds;
}

const FileKind& file_kind(std::string_view flag) {
  std::vector<std::string_view> flags;
  for (const FileKind& kind : file_kinds()) {
    if (kind.flag == flag) return kind;
    flags.push_back(kind.flag);
  }
  throw Error(ErrorCode::bad_value, in_quotes(flag) + " is not " + list_of(flags));
}

}  // namespace looplab
