// The parts of report.hpp that are not HTML.
#include <fmt/core.h>

#include "engine/experiment/report.hpp"
#include "engine/metrics/csv_line.hpp"

namespace looplab {
namespace {

void describe(CsvLine line, const Experiment& experiment, const Case& which,
              const Calibration& calibration, const RunResult& result, std::size_t run) {
  const std::size_t repeat = run / experiment.case_count();
  Settings settings = settings_for_repeat(which.settings, repeat);
  calibration.apply_to(settings);
  settings.step = settings.policy();

  line.text("experiment", experiment.name);
  line.text("scene", experiment.scene ? experiment.scene->name : "");
  line.count("run", static_cast<std::int64_t>(run) + 1);
  line.text("case", experiment.label_of(which));
  line.count("repeat", static_cast<std::int64_t>(repeat) + 1);
  line.text("basis", basis_of(settings));
  for (int set = 1; set <= last_column_set; ++set) {
    for (const Setting& setting : all_settings()) {
      // The summary has the true count of objects.
      if (setting.column_set == set && setting.name != "objects") line.setting(setting, settings);
    }
    if (set == 1) {
      line.number("warmup_s", to_seconds(experiment.warmup), 3);
      line.number("duration_s", to_seconds(experiment.duration), 3);
    }
    for (const Metric& metric : all_metrics()) {
      if (metric.column_set == set)
        line.number({metric.key}, result.value(metric), metric.whole ? 0 : 4);
    }
    if (set == 1) {
      const bool timed = settings.clock == ClockKind::real;
      line.number("other_load_cores", timed ? std::optional(result.other_load) : std::nullopt, 2);
      line.text("state_hash", result.state_hash);
    }
  }
  line.end();
}

}  // namespace

std::string results_header() {
  std::string text;
  describe({text, CsvLine::Part::header}, {}, {}, {}, result_of({}), 0);
  return text;
}

std::string results_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                        std::size_t run) {
  std::string text;
  describe({text, CsvLine::Part::values}, experiment, which, log.calibration, log.results.at(run),
           run);
  return text;
}

std::vector<std::string> warnings_about(const Experiment& experiment, const SweepLog& log) {
  const std::vector<Case> cases = experiment.cases();
  const auto threads_of = [](const Case& each) {
    return each.settings.clock != ClockKind::real ? 0 : each.settings.mode == Mode::multi ? 2 : 1;
  };
  std::vector<std::string> warnings;
  if (std::ranges::any_of(cases, [&](const Case& each) { return threads_of(each) > log.cores; })) {
    warnings.push_back(
        fmt::format("Too few cores ({:g}): the threads must take turns, so these times do not show "
                    "what a second thread gains.",
                    log.cores));
  }

  constexpr double tolerated_cores = 0.3;
  int disturbed = 0;
  for (std::size_t run = 0; run < log.results.size(); ++run) {
    const int threads = threads_of(cases[run % cases.size()]);
    const double spare = std::max(log.cores - threads, 0.0);
    if (threads > 0 && log.results[run].other_load > spare + tolerated_cores) ++disturbed;
  }
  if (disturbed > 0) {
    warnings.push_back(
        fmt::format("The machine was busy with other work during {} of the timed runs, so their "
                    "rates may be too low.",
                    disturbed));
  }
  if (!log.calibration.warning.empty()) warnings.push_back(log.calibration.warning);
  return warnings;
}

}  // namespace looplab
