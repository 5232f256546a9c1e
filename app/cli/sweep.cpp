// `looplab sweep`
#include <fmt/core.h>

#include <cmath>
#include <set>
#include <utility>

#include "app/cli/file_clashes.hpp"
#include "app/cli/idle_flags.hpp"
#include "app/cli/invocation.hpp"
#include "app/cli/read_captures.hpp"
#include "app/cli/terminal.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/report.hpp"
#include "engine/experiment/sweep.hpp"

namespace looplab {
namespace {

/// On standard error: one line that is redrawn on a terminal, and a line a run elsewhere.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(const SweepProgress& progress) {
    erase();
    for (const std::string& warning : progress.warnings) {
      // One that keeps a count is given when it first appears, and in full at the end.
      const bool at_end = progress.doing.empty() && progress.done == progress.total;
      const bool new_kind = kinds_.insert(warning.substr(0, 20)).second;
      if ((new_kind || at_end) && given_.insert(warning).second) log(LogLevel::warn, warning);
    }
    constexpr std::size_t cells = 20;
    const std::size_t full = cells * progress.done / progress.total;
    std::string line =
        fmt::format("[{:#<{}}{:.<{}}] {}/{}  {}  {}", "", full, "", cells - full, progress.done,
                    progress.total, progress.time_left(), printable(progress.doing));
    if (const int width = os::terminal_width(); width > 1)
      line.resize(std::min<std::size_t>(line.size(), width - 1));
    os::write_standard_error(terminal_ ? line : line + '\n');
    if (terminal_) drawn_ = line.size();
  }

 private:
  /// With spaces, as not every Windows console knows ANSI's code for it.
  void erase() {
    if (drawn_ > 0)
      os::write_standard_error(fmt::format("\r{:{}}\r", "", std::exchange(drawn_, 0)));
  }

  bool terminal_ = os::standard_error_is_terminal();
  std::size_t drawn_ = 0;  ///< bytes, which are at least as many as its columns
  std::set<std::string> kinds_;
  std::set<std::string> given_;
};

void warn_of_unused_load(const Experiment& experiment) {
  const Duration covered = experiment.simulated.value_or(experiment.warmup + experiment.duration);
  const Duration length = experiment.base.load->length;
  if (covered < length * 0.9) {
    log(LogLevel::warn,
        fmt::format("Each run lasts {:g} s, so it meets only the start of the capture. "
                    "--duration {:.0f} is as long as all of it.",
                    to_seconds(covered), std::ceil(to_seconds(length))));
  }
}

void add_variations(Experiment& experiment, const SweepCommand& command) {
  std::set<const Setting*> taken;  // null stands for the scene
  for (const SettingValue& fixed : command.settings) taken.insert(fixed.setting);
  for (const auto& [key, values] : command.varied) {
    try {
      vary_over(experiment, key, values);
      if (!taken.insert(find_setting(key)).second)
        throw Error(ErrorCode::bad_value, "another option already gives this a value");
      if (experiment.run_count() > Experiment::most_runs) {
        throw Error(ErrorCode::bad_value, fmt::format("this makes more than the limit of {} runs",
                                                      with_thousands(Experiment::most_runs)));
      }
    } catch (const Error& problem) {
      throw Error(problem.code(), fmt::format("--vary {}: {}", printable(key), problem.what()));
    }
  }
}

Experiment experiment_for(const SweepCommand& command) {
  const bool is_named = !command.experiment.empty();
  if (!is_named && command.varied.empty()) {
    throw Error(ErrorCode::bad_value,
                "name an EXPERIMENT, or say what to --vary; see `looplab sweep --help`");
  }
  Experiment experiment = is_named ? load_experiment(command.experiment) : blank_experiment();
  if (const auto load = read_load(command.load)) {
    if (std::ranges::count(built_in_names("experiment"), command.experiment) != 0)
      experiment.drop_stand_in_costs();
    experiment.use_load(load);
    if (!is_named) {
      experiment.warmup = {};
      experiment.duration = std::min<Duration>(load->length, std::chrono::minutes(1));
    }
  }
  for (const SettingValue& value : command.settings) experiment.fix(value);
  add_variations(experiment, command);
  if (!is_named && command.rank != nullptr &&
      std::ranges::count(experiment.charts, command.rank) == 0)
    experiment.charts.insert(experiment.charts.begin(), command.rank);
  if (!experiment.simulated) {
    experiment.warmup = command.warmup.value_or(experiment.warmup);
    experiment.duration = command.duration.value_or(experiment.duration);
  } else {
    experiment.simulated = command.duration.value_or(*experiment.simulated);
    if (command.warmup > Duration::zero())
      log(LogLevel::warn, "--warmup does nothing, as this experiment runs for a simulated time");
  }
  experiment.repeats = command.repeats.value_or(experiment.repeats);
  if (experiment.run_count() > Experiment::most_runs) {
    throw Error(ErrorCode::bad_value,
                fmt::format("--repeats: that makes more than the limit of {} runs",
                            with_thousands(Experiment::most_runs)));
  }
  return experiment;
}

void refuse_to_replace_inputs(const Experiment& experiment, const SweepCommand& command) {
  std::vector<NamedFile> inputs{{"the experiment", command.experiment},
                                {"its scene", experiment.scene_origin}};
  if (experiment.load) inputs.push_back({"its load", experiment.load->path});
  for (const Factor& factor : experiment.factors) {
    for (const Level& level : factor.levels) {
      if (level.scene) inputs.push_back({"its scene", level.scene_origin});
    }
  }
  refuse_clashes(inputs, {{"the journal", command.folder / "sweep.jsonl"},
                          {"the results", command.folder / "results.csv"},
                          {"the report", command.folder / "report.html"}});
}

}  // namespace

void execute(const SweepCommand& command) {
  Experiment experiment = experiment_for(command);
  const bool writes = !command.folder.empty();
  if (writes) refuse_to_replace_inputs(experiment, command);
  warn_of_idle_flags(command.settings, experiment.cases(), Shown::nowhere);
  warn_of_idle_variations(experiment);
  warn_about_load(experiment.base.load);
  if (experiment.load) warn_of_unused_load(experiment);

  Sweep sweep(std::move(experiment), command.folder, command.typed);
  const auto give_up = [writes] {
    throw Error(ErrorCode::interrupted, writes ? "interrupted; the same command resumes the sweep"
                                               : "interrupted; with --out, a sweep can be resumed");
  };
  bool complete = false;
  {
    const SignalDeadline deadline(give_up);
    ProgressBar bar;
    complete = sweep.run(
        interrupted, [&](const SweepProgress& progress, const SweepLog&) { bar.show(progress); });
  }
  if (!sweep.log().results.empty())
    print(results_text(sweep.experiment(), sweep.log(), command.rank));
  if (writes && std::filesystem::exists(sweep.report_path()))
    print(fmt::format("\n{}\n{}\n", sweep.results_path().string(), sweep.report_path().string()));
  if (!complete) give_up();
}

}  // namespace looplab
