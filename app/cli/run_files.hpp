// The files that a run writes as it goes.
#pragma once

#include <mutex>

#include "app/cli/invocation.hpp"
#include "engine/metrics/measurement_writer.hpp"
#include "engine/recording/recording_writer.hpp"
#include "engine/run/runner.hpp"

namespace looplab {

/// For a run that is ended within a step, as a summary needs the world.
inline Error no_summary() {
  return {ErrorCode::interrupted, "interrupted within a long physics step, so there is no summary"};
}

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

  // These throw `write_failed`. Any thread.
  void check() {
    const std::scoped_lock lock(mutex_);
    measurements.check();
    if (recording) recording->check();
  }
  void finish() {
    const std::scoped_lock lock(mutex_);
    if (recording) recording->finish();
    measurements.finish();
  }

 private:
  std::mutex mutex_;
  std::optional<OutputFile> record_file_;

 public:
  MeasurementWriter measurements;
  std::optional<RecordingWriter> recording;
};

}  // namespace looplab
