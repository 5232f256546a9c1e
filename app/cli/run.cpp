// `looplab run`
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"
#include "engine/loop/runner.hpp"
#include "engine/metrics/measurement_writer.hpp"

namespace looplab {

void execute(const RunCommand& command) {
  const auto [scene, settings] = prepare_run(command.run);
  RunLimits limits = command.run.limits;
  if (!limits.any()) limits.duration = std::chrono::seconds(10);

  MeasurementWriter writer(command.run.outputs, MeasurementWriter::History::discard);
  Runner runner(scene, settings, limits);
  runner.meter().add_observer(writer);
  while (!runner.done() && !interrupted()) {
    runner.frame();
    writer.check();
  }
  const Summary summary = runner.finish();
  writer.finish();
  print_summary(summary, command.run.json);
}

}  // namespace looplab
