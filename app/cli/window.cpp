// `looplab`, with no subcommand
#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/terminal.hpp"
#include "app/platform/png.hpp"
#include "app/ui/main_window.hpp"
#include "engine/core/user_files.hpp"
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

  // A run that a script waits for is the same for everyone, and leaves nothing behind.
  WindowOptions options = command.window;
  options.scene = command.run.scene;
  if (!command.lesson.empty()) options.lesson = load_lesson(command.lesson);
  options.may_rest = !command.run.limits.any();
  const bool remembers = !command.run.limits.any() && !screenshot;
  if (remembers) {
    options.config_folder = config_folder();
    if (!state_folder().empty()) options.recovery_folder = state_folder() / "recovery";
  }
  if (!command.size_given) options.size = remembered_size(options.config_folder);

  Window window(scene->name + " – Looplab", options.size);
  Runner runner(scene, settings, command.run.limits);
  RunFiles files(command.run, runner, MeasurementWriter::History::keep);
  MainWindow display(window, runner, files.measurements, *files.recording, options);

  if (lacks_a_core(settings)) display.warn(one_core_notice);
  if (remembers && options.recovery_folder.empty())
    display.warn(
        "There is no home folder, so neither preferences nor a copy of unsaved work can be kept.");
  Playback playback;
  const bool watched = settings.clock == ClockKind::modelled && !command.run.limits.any();
  std::exception_ptr failure;
  while (!runner.done() && !display.closed() && !interrupted()) {
    display.frame();
    if (const auto why = runner.take_breakdown()) {
      if (command.run.limits.any()) throw Error(ErrorCode::not_finite, *why);
      display.warn("Paused. " + *why);
    }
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
