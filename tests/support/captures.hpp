// Short ways to make and read captures.
#pragma once

#include "engine/capture/analysis.hpp"
#include "engine/metrics/formats.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {

inline looplab::Capture captured(const std::string& text, const FrameChoice& frames = {}) {
  return parse_capture(text, "a.csv", {frames});
}

/// tests/samples/capture-NAME
inline std::string sample_of_capture(const std::string& name) {
  return contents_of(std::filesystem::path(LOOPLAB_SOURCE_DIR) / "tests/samples" /
                     ("capture-" + name));
}

inline std::vector<std::string> warnings_of(const looplab::Capture& capture) {
  return in_english(warnings_about(capture));
}

inline std::string repeated(const std::string& rows, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += rows;
  return text;
}

/// What `--frames-csv` writes in a modelled run with those settings.
inline std::string frames_csv_of(Duration duration, const std::string& changes) {
  const auto csv = make_frames_csv();
  run_for(duration, "objects=1 " + changes, csv.get());
  return csv->text + csv->tail();
}

}  // namespace looplab::test
