// `looplab run`
#include <algorithm>

#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"

namespace looplab {

void execute(const RunCommand& command) {
  auto [scene, settings] = prepare_run(command.run);

  const bool casters_given = std::ranges::count(command.run.settings, &setting_named("casters"),
                                                &SettingValue::setting) != 0;
  if (!casters_given) settings.casters = unattended_casters(*scene);
  RunLimits limits = command.run.limits;
  if (!limits.any()) limits.duration = std::chrono::seconds(10);

  Runner runner(scene, settings, limits);
  RunFiles files(command.run, runner, MeasurementWriter::History::discard);
  while (!runner.done() && !interrupted()) {
    runner.frame();
    files.check();
  }
  const Summary summary = runner.finish();
  files.finish();
  print_summary(summary, command.run.json);
}

}  // namespace looplab
