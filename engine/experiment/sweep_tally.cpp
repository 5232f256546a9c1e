#include "engine/experiment/sweep_tally.hpp"

#include <fmt/core.h>

#include "engine/experiment/other_load.hpp"

namespace looplab {

SweepTally::SweepTally(std::span<const Case> cases, const SweepLog& log)
    : cases_(cases), log_(log), too_few_cores_(std::ranges::any_of(cases, [&](const Case& each) {
        return timed_threads(each.settings) > log.cores;
      })) {}

void SweepTally::count_new_results() {
  for (; counted_ < log_.results.size(); ++counted_) {
    const RunResult& result = log_.results[counted_];
    if (disturbs(result.other_load, log_.cores, cases_[counted_ % cases_.size()].settings))
      ++disturbed_;
    took_s_ += result.took_s;
    if (counted_ < cases_.size()) first_runs_s_.push_back(took_s_);
  }
}

std::vector<std::string> SweepTally::warnings() {
  count_new_results();
  std::vector<std::string> warnings;
  if (too_few_cores_) {
    warnings.push_back(
        fmt::format("Too few cores ({:g}): the threads must take turns, so these times do not show "
                    "what a second thread gains.",
                    log_.cores));
  }
  if (disturbed_ > 0) {
    warnings.push_back(
        fmt::format("The machine was busy with other work during {} of the timed runs, so their "
                    "rates may be too low.",
                    disturbed_));
  }
  if (!log_.calibration.warning.empty()) warnings.push_back(log_.calibration.warning);
  return warnings;
}

Seconds SweepTally::time_left(int repeats, Seconds planned) {
  count_new_results();
  const double mean_s = counted_ > 0 ? took_s_ / static_cast<double>(counted_) : planned.count();
  const std::size_t never_run = cases_.size() + 1 - first_runs_s_.size();
  const double each_repeat_s = first_runs_s_.back() + mean_s * static_cast<double>(never_run);
  const auto repeats_done = static_cast<int>(counted_ / cases_.size());
  return Seconds(each_repeat_s * (repeats - repeats_done) -
                 first_runs_s_[counted_ % cases_.size()]);
}

}  // namespace looplab
