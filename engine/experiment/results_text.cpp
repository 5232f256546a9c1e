// results_text
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "engine/core/wording.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/report.hpp"

namespace looplab {
namespace {

struct Ideal {
  double value = 0;
  std::string_view first;  ///< what that puts first
};

Ideal ideal_of(const Metric& metric) {
  constexpr std::array<std::string_view, 6> amounts{"score",  "frames",  "steps",
                                                    "bodies", "objects", "simulated_s"};
  if (metric.is_frame_rate() || std::ranges::count(amounts, metric.key) != 0)
    return {1e12, "highest"};
  if (metric.key == "realtime_factor") return {1, "nearest to 1"};
  const bool has_sign =
      metric.is_change() || metric.key == "drift_ms" || metric.key.starts_with("picture_lag");
  return {0, has_sign ? "nearest to 0" : "lowest"};
}

std::vector<const Metric*> metrics_to_print(const Experiment& experiment, const Metric* rank) {
  constexpr std::size_t most = 4;
  std::vector<const Metric*> metrics;
  if (rank != nullptr) metrics.push_back(rank);
  for (const Metric* metric : experiment.charts) {
    if (metrics.size() < most && std::ranges::count(metrics, metric) == 0)
      metrics.push_back(metric);
  }
  return metrics;
}

using Cells = std::vector<std::string>;

/// The first `words` columns are set to the left, and the numbers after them to the right.
std::string aligned(const std::vector<Cells>& rows, std::size_t words) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += i < words ? fmt::format("  {:{}}", row[i], widths[i])
                        : fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

/// Those that every case shares, and that are not what its scene would have anyway.
std::string fixed_settings(const Experiment& experiment, std::span<const Case> cases) {
  std::vector<std::string> flags;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(cases[0].settings);
    const auto shares_it = [&](const Case& each) { return setting.get(each.settings) == value; };
    const auto uses_it = [&](const Case& each) { return !setting.is_idle(each.settings); };
    // These two decide what the jobs loop gains, so even their defaults are named.
    const bool is_stated =
        setting.name == "cores" || setting.name == "parallel-share" ||
        value != setting.get(cases[0].scene->settings) ||
        std::ranges::count(experiment.given, &setting, &SettingValue::setting) != 0;
    if (is_stated && std::ranges::all_of(cases, shares_it) && std::ranges::any_of(cases, uses_it))
      flags.push_back(fmt::format(
          "{}={}", setting.name,
          setting.format(setting.name == "cores" ? cases[0].settings.job_cores() : value)));
  }
  return flags.empty() ? "" : wrapped(fmt::format("{}", fmt::join(flags, " ")), 9, "  Fixed:");
}

std::string heading(const Experiment& experiment, std::span<const Case> cases, const Metric* rank) {
  std::set<std::string_view> bases;
  for (const Case& each : cases) bases.insert(basis_text(each.settings));
  std::string text =
      fmt::format("{} ({}): {} of {:g} s", printable(experiment.name), fmt::join(bases, "; "),
                  count_of(std::ssize(cases), "case", "cases"),
                  to_seconds(experiment.simulated.value_or(experiment.duration)));
  if (experiment.repeats > 1) text += fmt::format(", the median of {} runs", experiment.repeats);
  if (rank != nullptr) text += fmt::format(", {} {} first", ideal_of(*rank).first, rank->key);
  return text + "\n\n";
}

}  // namespace

std::string results_text(const Experiment& experiment, const SweepLog& log, const Metric* rank) {
  const std::vector<Case> cases = experiment.cases();
  const std::vector<const Metric*> metrics = metrics_to_print(experiment, rank);
  std::vector<std::tuple<double, std::size_t, Cells>> ranked;
  for (std::size_t i = 0; i < std::min(cases.size(), log.results.size()); ++i) {
    auto& [distance, index, cells] = ranked.emplace_back(0, i, Cells());
    for (std::size_t f = 0; f < experiment.factors.size(); ++f) {
      const Setting* setting = experiment.factors[f].setting;
      cells.push_back(setting != nullptr
                          ? setting->format(setting->get(cases[i].settings))
                          : printable(experiment.factors[f].levels[cases[i].levels[f]].label));
    }
    for (const Metric* metric : metrics) {
      const Estimate result = estimate(experiment, cases[i], i, log.results, *metric);
      cells.push_back(result.runs > 0 ? value_text(result.median, *metric) : "-");
      if (metric == rank)
        distance = result.runs > 0 ? std::abs(result.median - ideal_of(*rank).value) : HUGE_VAL;
    }
  }
  std::ranges::sort(ranked);

  std::vector<Cells> rows(1);
  for (const Factor& factor : experiment.factors) rows[0].push_back(printable(factor.key));
  for (const Metric* metric : metrics) rows[0].push_back(metric->key);
  for (auto& [distance, index, cells] : ranked) rows.push_back(std::move(cells));

  std::string text = heading(experiment, cases, rank) + aligned(rows, experiment.factors.size());
  std::string notes = fixed_settings(experiment, cases);
  if (const CapturedLoad* load = experiment.base.load) {
    notes += wrapped(fmt::format("{}, which itself ran at {:.2f} FPS. {}", printable(load->name()),
                                 load->fps, fmt::join(in_english(load->assumptions), " ")),
                     9, "  Load:");
  }
  return notes.empty() ? text : text + '\n' + notes;
}

}  // namespace looplab
