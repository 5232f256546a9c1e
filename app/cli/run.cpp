// `looplab run`
#include <algorithm>
#include <limits>

#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"
#include "engine/experiment/other_load.hpp"

namespace looplab {

void execute(const RunCommand& command) {
  auto [scene, settings, load] = prepare_run(command.run, Shown::nowhere);
  RunLimits limits = command.run.limits;
  // A captured load is played once, after the first frame, which is not measured.
  std::int64_t frames_left = std::numeric_limits<std::int64_t>::max();
  if (!limits.any() && load && limits.warmup == Duration::zero()) {
    frames_left = std::ssize(load->frames) + 1;
  } else if (!limits.any()) {
    limits.duration = load ? load->length : std::chrono::seconds(10);
  }

  Runner runner(scene, settings, limits, quit_when(interrupted));
  require_runnable(runner, command.run);
  RunFiles files(command.run, runner, MeasurementWriter::History::discard);
  const OtherLoad others;
  Display no_window;
  std::optional<SignalDeadline> deadline(std::in_place, [&] {
    files.finish();
    throw no_summary();
  });
  for (; frames_left > 0 && !runner.done() && !interrupted(); --frames_left) {
    runner.frame(no_window);
    if (const auto why = runner.take_breakdown()) fail_after_breakdown(runner, command.run, *why);
    files.check();
  }
  const Summary summary = runner.finish();
  deadline.reset();
  const double other_cores = others.cores();
  files.finish();
  if (limits.warmup > Duration::zero() && summary.frames() == 0)
    log(LogLevel::warn, "The run ended within its --warmup, so nothing was measured.");
  print_summary(summary, other_cores, command.run.json);
}

}  // namespace looplab
