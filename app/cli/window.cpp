// `looplab`, with no subcommand
#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"
#include "app/platform/png.hpp"
#include "app/ui/main_window.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

/// Shows a run on the virtual clock at its natural speed, if the computer can keep up.
class Playback {
 public:
  void wait_for(Time modelled) {
    behind_ = std::max(behind_, wall_.now() - modelled - std::chrono::milliseconds(100));
    wall_.sleep_until(modelled + behind_);
  }

 private:
  RealClock wall_;
  Duration behind_{};
};

}  // namespace

void execute(const WindowCommand& command) {
  const auto [scene, settings] =
      prepare_run(command.run, command.screenshot, command.window.replay);
  if (std::error_code unknown;
      !std::filesystem::is_directory(command.window.export_folder, unknown)) {
    throw Error(ErrorCode::bad_path,
                "--export-dir: no folder " + command.window.export_folder.string());
  }
  if (!command.window.replay.empty() && command.run.limits.any()) {
    throw Error(ErrorCode::bad_value,
                "--duration and --steps end the sandbox's run, which --replay suspends");
  }
  std::optional<OutputFile> screenshot;
  if (!command.screenshot.empty()) screenshot.emplace(OutputFile::replace(command.screenshot));

  Window window(scene->name + " – Looplab", command.window.size);
  Runner runner(scene, settings, command.run.limits);
  RunFiles files(command.run, runner, MeasurementWriter::History::keep);
  MainWindow display(window, runner, files.measurements, *files.recording, command.window);

  Playback playback;
  const bool watched = settings.clock == ClockKind::modelled && !command.run.limits.any();
  std::exception_ptr failure;
  while (!runner.done() && !display.closed() && !interrupted()) {
    display.frame();
    if (watched) playback.wait_for(runner.clock().now());
    try {
      files.check();
    } catch (const Error& problem) {
      // Unless a script is waiting, stay open: what was measured can still be exported.
      if (command.run.limits.any()) throw;
      display.warn(problem.what());
      failure = std::current_exception();
    }
  }
  const Summary summary = runner.finish();
  if (screenshot) write_png(display.screenshot(), *screenshot);
  files.finish();
  if (failure) std::rethrow_exception(failure);
  if (command.run.json || command.run.limits.any()) print_summary(summary, command.run.json);
}

}  // namespace looplab
