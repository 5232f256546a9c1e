// A hand-off of your own: two buffers and a lock. Each thread holds the lock for only one swap or
// one copy. The run is written to double-buffer.json, a trace that Perfetto and Tracy can open.
#include <fmt/core.h>

#include "engine/metrics/measurement_writer.hpp"
#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"

using namespace looplab;

class DoubleBufferHandoff final : public Handoff {
 public:
  explicit DoubleBufferHandoff(Snapshot first) : front_(std::move(first)) {}

  Snapshot& begin_publish() override { return back_; }

  void end_publish() override {
    const std::scoped_lock lock(mutex_);
    std::swap(back_, front_);
  }

  std::span<const Snapshot> acquire() override {
    const std::scoped_lock lock(mutex_);
    copy_ = front_;
    return {&copy_, 1};
  }

 private:
  std::mutex mutex_;
  Snapshot back_;  // the simulator's
  Snapshot front_;
  Snapshot copy_;  // the main thread's
};

int main() {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.mode = Mode::multi;  // one thread would need no hand-off
  settings.fps = 20;
  settings.step_cost_ms = 5;
  settings.clock = ClockKind::modelled;

  MeasurementWriter files({{&file_kind("trace"), "double-buffer.json"}},
                          MeasurementWriter::History::discard);
  Runner runner(scene, settings, {.duration = std::chrono::seconds(2)});
  runner.use_handoff([](const Snapshot& first, Clock& /*clock*/) {
    return std::make_unique<DoubleBufferHandoff>(first);
  });
  runner.meter().add_observer(files);
  while (!runner.done()) runner.frame();

  const Summary summary = runner.finish();
  files.finish();
  fmt::print("{} frames, {} steps and {} skipped snapshots (modelled)\n", summary.frames(),
             summary.progress.steps, summary.figures.skipped_snapshots);
}
