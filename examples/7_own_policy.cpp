// A step policy of your own. This one cuts each frame's time into equal steps, none longer than a
// fixed one, so it neither tunnels nor leaves a remainder. The run is written to semi-fixed.csv.
#include <fmt/core.h>

#include <cmath>

#include "engine/metrics/measurement_writer.hpp"
#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"

using namespace looplab;

class SemiFixedPolicy final : public Policy {
 public:
  StepPlan plan(const Turn& turn) override {
    // The limit keeps it out of the spiral of death.
    const Seconds elapsed = std::min<Seconds>(turn.elapsed, Seconds(0.25));
    const int count = static_cast<int>(std::ceil(elapsed / turn.beat.period()));
    if (count == 0) return {};
    return {.count = count, .length = elapsed / count, .dropped = turn.elapsed - elapsed};
  }
};

int main() {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.mode = Mode::single;
  settings.frame_cost_ms = 80;
  settings.clock = ClockKind::modelled;

  MeasurementWriter files({{&file_kind("csv"), "semi-fixed.csv"}},
                          MeasurementWriter::History::discard);
  Runner runner(scene, settings, {.duration = std::chrono::seconds(4)});
  runner.use_policy(std::make_unique<SemiFixedPolicy>());
  runner.meter().add_observer(files);
  while (!runner.done()) runner.frame();

  const Summary summary = runner.finish();
  files.finish();
  fmt::print("{} frames, {} steps and {} escapes (modelled)\n", summary.frames(),
             summary.progress.steps, summary.census.escaped);
}
