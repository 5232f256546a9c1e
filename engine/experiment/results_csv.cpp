// The parts of report.hpp that are not HTML.
#include "engine/core/wording.hpp"
#include "engine/experiment/report.hpp"
#include "engine/experiment/sweep_tally.hpp"
#include "engine/metrics/csv_line.hpp"

namespace looplab {
namespace {

void describe(CsvLine line, const Experiment& experiment, const Case& which,
              const Calibration& calibration, const RunResult& result, std::size_t run) {
  const std::size_t repeat = run / experiment.case_count();
  Settings settings = settings_for_repeat(which.settings, repeat);
  calibration.apply_to(settings);
  settings = in_effect(settings, {});

  line.text("experiment", printable(experiment.name));
  const auto& scene = which.scene ? which.scene : experiment.scene;
  line.text("scene", scene ? printable(scene->name) : "");
  line.count("run", static_cast<std::int64_t>(run) + 1);
  line.text("case", printable(experiment.label_of(which)));
  line.count("repeat", static_cast<std::int64_t>(repeat) + 1);
  line.text("basis", basis_of(settings));
  for (int set = 1; set <= last_column_set; ++set) {
    for (const Setting& setting : all_settings()) {
      // The summary has the true count of objects.
      if (setting.column_set == set && setting.name != "objects") line.setting(setting, settings);
    }
    if (set == 1) {
      line.number("warmup_s", to_seconds(experiment.warmup), 3);
      line.number("duration_s", to_seconds(experiment.simulated.value_or(experiment.duration)), 3);
    }
    for (const Metric& metric : all_metrics()) {
      if (metric.column_set == set)
        line.number({metric.key}, result.value(metric), metric.whole ? 0 : set < 3 ? 4 : 6);
    }
    if (set == 1) {
      const bool timed = settings.clock == ClockKind::real;
      line.number("other_load_cores", timed ? std::optional(result.other_load) : std::nullopt, 2);
      line.text("state_hash", result.state_hash);
    }
    if (set == 3) line.load(settings);
  }
  line.end();
}

/// `line` with these cells before its end. A column's name is the user's text too.
std::string with_cells(std::string line, const std::vector<std::string>& cells) {
  if (cells.empty()) return line;
  line.resize(line.size() - std::string_view("\r\n").size());
  line += ',';
  CsvLine more(line, CsvLine::Part::values);
  for (const std::string& cell : cells) more.text("", cell);
  more.end();
  return line;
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

std::string sweep_header(const Experiment& experiment) {
  const std::string usual = results_header();
  // A pivot table needs names that differ in more than their letter case.
  std::string taken = ',' + tidy(usual) + ',';
  std::vector<std::string> names;
  for (const Factor& factor : experiment.factors) {
    if (!factor.is_groups()) continue;
    std::string name = tidy(factor.name).empty() ? "group" : printable(factor.name);
    while (taken.find(',' + tidy(name) + ',') != std::string::npos) name += "_group";
    taken += tidy(name) + ',';
    names.push_back(std::move(name));
  }
  return with_cells(usual, names);
}

std::string sweep_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                      std::size_t run) {
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < experiment.factors.size(); ++i) {
    const Factor& factor = experiment.factors[i];
    if (factor.is_groups()) labels.push_back(printable(factor.levels[which.levels[i]].label));
  }
  return with_cells(results_row(experiment, which, log, run), labels);
}

std::vector<std::string> warnings_about(const Experiment& experiment, const SweepLog& log) {
  const std::vector<Case> cases = experiment.cases();
  return SweepTally(cases, log).warnings();
}

}  // namespace looplab
