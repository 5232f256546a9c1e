// Running totals of a sweep's results, so that reporting its progress after each run takes no
// longer as the sweep goes on. One thread at a time.
#pragma once

#include <span>

#include "engine/experiment/experiment.hpp"
#include "engine/experiment/sweep_log.hpp"

namespace looplab {

class SweepTally {
 public:
  /// Both must outlive it. The log may grow.
  SweepTally(std::span<const Case> cases, const SweepLog& log);

  /// Reasons not to trust the timed results so far.
  std::vector<std::string> warnings();

  /// A case will take as long as it did before; one that has not run, as long as the mean so far,
  /// or at the very start `planned`.
  Seconds time_left(int repeats, Seconds planned);

 private:
  void count_new_results();

  std::span<const Case> cases_;
  const SweepLog& log_;
  bool too_few_cores_;
  std::size_t counted_ = 0;
  int disturbed_ = 0;
  double took_s_ = 0;
  std::vector<double> first_runs_s_{
      0};  ///< the first n runs took this long, up to one of each case
};

}  // namespace looplab
