// The files that a run writes as it goes.
#pragma once

#include "app/cli/invocation.hpp"
#include "engine/metrics/measurement_writer.hpp"
#include "engine/recording/recording_writer.hpp"
#include "engine/run/runner.hpp"

namespace looplab {

class RunFiles {
 public:
  /// Before the runner's first frame. Every file is opened before any is written to.
  RunFiles(const RunOptions& options, Runner& runner, MeasurementWriter::History history)
      : record_file_(options.record.empty() ? std::nullopt
                                            : std::optional(OutputFile::replace(options.record))),
        measurements(options.outputs, history) {
    runner.meter().add_observer(measurements);
    const bool keep = history == MeasurementWriter::History::keep;
    if (!record_file_ && !keep) return;
    recording.emplace(runner.scene(), runner.settings(), std::move(record_file_), keep);
    runner.record([this](const Recorded& event) { recording->add(event); });
  }

  // These throw `write_failed`.
  void check() {
    measurements.check();
    if (recording) recording->check();
  }
  void finish() {
    if (recording) recording->finish();
    measurements.finish();
  }

 private:
  std::optional<OutputFile> record_file_;

 public:
  MeasurementWriter measurements;
  std::optional<RecordingWriter> recording;
};

}  // namespace looplab
