// `looplab`, with no subcommand
#include "app/cli/run_files.hpp"
#include "app/cli/run_setup.hpp"
#include "app/cli/signal_deadline.hpp"
#include "app/cli/terminal.hpp"
#include "app/platform/png.hpp"
#include "app/ui/shell/main_window.hpp"
#include "engine/core/user_files.hpp"
#include "engine/experiment/other_load.hpp"
#include "engine/os/user.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

/// Shows a run on the virtual clock at its natural speed, if the computer can keep up.
class Playback {
 public:
  void wait_for(Time modelled, const AskUser& ask_user) {
    behind_ = std::max(behind_, wall_.now() - modelled - std::chrono::milliseconds(100));
    while (modelled + behind_ - wall_.now() > Interruption::period) {
      wall_.sleep_until(wall_.now() + Interruption::period);
      if (ask_user() != UserWants::nothing) behind_ = wall_.now() - modelled;
    }
    wall_.sleep_until(modelled + behind_);
  }

 private:
  RealClock wall_;
  Duration behind_{};
};

std::vector<NamedFile> inputs_of(const WindowCommand& command,
                                 const std::optional<Lesson>& lesson) {
  std::vector<NamedFile> inputs{{"--replay", command.window.replay},
                                {"--lesson", command.lesson},
                                {"the capture", command.window.capture}};
  if (!lesson) return inputs;
  for (const LessonStep& step : lesson->steps)
    inputs.push_back({"the lesson's scene", step.scene_origin});
  return inputs;
}

WindowCommand with_capture_in_place_of_scene(WindowCommand command) {
  if (!looks_like_capture(command.run.scene)) return command;
  if (command.run.limits.any()) {
    throw Error(ErrorCode::bad_value,
                "--duration and --steps end the sandbox's run, which opening a capture suspends");
  }
  command.window.capture = std::exchange(command.run.scene, RunOptions().scene);
  command.window.capture_process = command.run.load.process;
  if (command.run.load.file.empty()) command.run.load.process.clear();
  return command;
}

/// False if the simulator is in a step that a quit should not wait for.
bool stops_soon(Runner& runner) {
  using namespace std::chrono_literals;
  if (runner.step_under_way() > 2s) return false;
  RealClock wall;
  while (!runner.try_suspend()) {
    if (wall.now() > 400ms) return false;
    wall.sleep_until(wall.now() + 10ms);
  }
  return true;
}

/// Until the user or a limit ends the run. Returns a failure to write that it has outlived.
std::exception_ptr run_frames(const WindowCommand& command, Runner& runner, MainWindow& display,
                              RunFiles& files, const AskUser& ask_user) {
  Playback playback;
  const bool scripted = command.run.limits.any();
  const bool watched = runner.settings().clock == ClockKind::modelled && !scripted;
  std::exception_ptr failure;
  while (!runner.done() && !display.closed() && !interrupted()) {
    display.frame();
    if (const auto why = runner.take_breakdown()) {
      if (scripted) fail_after_breakdown(runner, command.run, *why);
      display.warn(Text("Paused. {}", translated(*why)));
    }
    if (watched) playback.wait_for(runner.clock().now(), ask_user);
    try {
      files.check();
    } catch (const Error& problem) {
      // Unless a script is waiting, stay open: what was measured can still be exported.
      if (scripted) throw;
      display.warn(verbatim(problem.what()));
      failure = std::current_exception();
    }
  }
  return failure;
}

void open_window(const WindowCommand& command) {
  WindowOptions options = command.window;
  if (!options.export_folder_given) options.export_folder = os::documents_folder();
  if (!command.lesson.empty()) options.lesson = load_lesson(command.lesson);
  const std::vector<NamedFile> inputs = inputs_of(command, options.lesson);
  const auto [scene, settings, load] =
      prepare_run(command.run, Shown::in_a_window, inputs, {{"--screenshot", command.screenshot}});
  if (std::error_code unknown; options.export_folder_given &&
                               !std::filesystem::is_directory(options.export_folder, unknown)) {
    throw Error(ErrorCode::bad_path, "--export-dir: no folder " + options.export_folder.string());
  }
  if (!command.window.replay.empty() && command.run.limits.any()) {
    throw Error(ErrorCode::bad_value,
                "--duration and --steps end the sandbox's run, which --replay suspends");
  }
  std::optional<OutputFile> screenshot;
  if (!command.screenshot.empty()) screenshot.emplace(OutputFile::replace(command.screenshot));

  // A run that a script waits for is the same for everyone, and leaves nothing behind.
  options.scene = command.run.scene;
  options.lesson_path = command.lesson;
  options.may_rest = !command.run.limits.any();
  const bool remembers = !command.run.limits.any() && !screenshot;
  if (remembers) {
    options.config_folder = config_folder();
    if (!state_folder().empty()) {
      options.recovery_folder = state_folder() / "recovery";
      options.sheets_folder = state_folder() / "sheets";
    }
  }
  if (!command.size_given) options.size = remembered_size(options.config_folder);

  Window window(scene->name + " – Looplab", options.size);
  if (!command.size_given) window.fit_screen();
  MainWindow* shown = nullptr;  // the runner asks from its construction on
  options.ask_user = [&shown] {
    if (interrupted()) return UserWants::to_quit;
    if (shown != nullptr) return shown->user_wants();
    return Gui::close_is_queued() ? UserWants::to_quit : UserWants::nothing;
  };
  LoadsInUse loads;
  Runner runner(scene, settings, command.run.limits, options.ask_user);
  if (command.run.limits.any()) require_runnable(runner, command.run);
  if (options.ask_user() == UserWants::to_quit) return;
  RunFiles files(command.run, runner, MeasurementWriter::History::keep);
  Background background;
  std::optional<MainWindow> display(std::in_place, window, runner, files.measurements,
                                    *files.recording, loads, background, options);
  shown = &*display;

  if (const std::string_view lack = lack_of_cores(settings); !lack.empty())
    display->warn(translated(lack));
  if (remembers && options.recovery_folder.empty())
    display->warn(
        "There is no home folder, so neither preferences nor a copy of unsaved work can be kept.");

  const bool wants_summary = command.run.json || command.run.limits.any();
  const OtherLoad others;
  std::optional<SignalDeadline> deadline(std::in_place, [&] {
    files.finish();
    if (wants_summary) throw no_summary();
  });
  const std::exception_ptr failure = run_frames(command, runner, *display, files, options.ask_user);
  // A run that has reached its limit waits for its last step, unless the user will not.
  const auto quitting = [&] { return display->closed() || interrupted(); };
  while (!quitting() && runner.step_under_way() > Duration() && !runner.try_suspend())
    display->frame();
  std::optional<Summary> summary;
  if (!quitting() || stops_soon(runner)) {
    summary = runner.finish();
  } else {
    runner.meter().flush();
  }
  deadline.reset();
  const double other_cores = others.cores();
  if (screenshot) screenshot->append(png_of(display->screenshot()));
  display.reset();
  shown = nullptr;

  const auto conclude = [&] {
    files.finish();
    if (failure) std::rethrow_exception(failure);
    if (wants_summary && !summary) throw no_summary();
    if (wants_summary && summary) print_summary(*summary, other_cores, command.run.json);
  };
  if (!summary || !background.ends_within(std::chrono::milliseconds(400))) end_at_once(conclude);
  conclude();
}

}  // namespace

void execute(const WindowCommand& command) { open_window(with_capture_in_place_of_scene(command)); }

}  // namespace looplab
