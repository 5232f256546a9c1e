// `looplab run`
#include <algorithm>

#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"
#include "engine/experiment/other_load.hpp"

namespace looplab {

void execute(const RunCommand& command) {
  auto [scene, settings] = prepare_run(command.run, Shown::nowhere);

  const bool casters_given = std::ranges::count(command.run.settings, &setting_named("casters"),
                                                &SettingValue::setting) != 0;
  if (!casters_given) settings.casters = unattended_casters(*scene);
  RunLimits limits = command.run.limits;
  if (!limits.any()) limits.duration = std::chrono::seconds(10);

  Runner runner(scene, settings, limits, quit_when(interrupted));
  require_runnable(runner, command.run);
  RunFiles files(command.run, runner, MeasurementWriter::History::discard);
  const OtherLoad others;
  while (!runner.done() && !interrupted()) {
    runner.frame();
    files.check();
  }
  const Summary summary = runner.finish();
  const double other_cores = others.cores();
  files.finish();
  if (limits.warmup > Duration::zero() && summary.frames() == 0)
    log(LogLevel::warn, "The run ended within its --warmup, so nothing was measured.");
  print_summary(summary, other_cores, command.run.json);
}

}  // namespace looplab
