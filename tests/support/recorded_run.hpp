// Records a run in memory, through the same text as a file.
#pragma once

#include <sstream>

#include "engine/recording/replayer.hpp"
#include "engine/run/runner.hpp"

namespace looplab::test {

inline Recording recording_from(const std::string& text) {
  std::istringstream input(text);
  return read_recording(input, "a.looprec");
}

class RecordedRun {
 public:
  explicit RecordedRun(Runner& runner) : encoder_(runner.scene(), runner.settings(), text_) {
    runner.record([this](const Recorded& event) { encoder_.add(event, text_); });
  }

  std::string text() const { return text_ + encoder_.last_line(); }
  Recording read() const { return recording_from(text()); }

 private:
  std::string text_;
  RecordingEncoder encoder_;
};

inline std::optional<std::int64_t> first_difference(const Recording& recording) {
  Replayer replayer(recording);
  while (!replayer.at_end()) replayer.step();
  return replayer.first_difference();
}

}  // namespace looplab::test
