// Whether other programs took processor time that a timed run needed.
#pragma once

#include "engine/os/machine.hpp"
#include "engine/os/thread.hpp"
#include "engine/settings/settings.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/time.hpp"

namespace looplab {

// This computer: what it is, and how much of it is free for timing.

using os::describe_machine;
using os::machine_busy_time;
using os::usable_cores;

/// Measures from its construction.
class OtherLoad {
 public:
  /// The mean number of cores that were busy with anything but this process. The system counts in
  /// ticks of 10 to 16 ms, so it is 0 for a time that is too short to tell.
  double cores() const {
    if (wall_.now() < std::chrono::milliseconds(500)) return 0;
    return cores_besides(os::process_cpu_time() - ours_before_);
  }

  /// Likewise, with anything but that much processor time.
  double cores_besides(Seconds ours) const {
    constexpr Seconds counting_error{0.02};
    const Seconds others = machine_busy_time() - busy_before_ - ours;
    return others > counting_error ? others / wall_.now() : 0;
  }

 private:
  RealClock wall_;
  Seconds busy_before_ = machine_busy_time();
  Duration ours_before_ = os::process_cpu_time();
};

/// The threads whose times such a run measures.
inline int timed_threads(const Settings& settings) {
  if (settings.clock != ClockKind::real) return 0;
  if (settings.loop().has_workers) return settings.job_cores();
  return settings.steps_on_own_thread() ? 2 : 1;
}

/// Whether that much other load is more than the cores that the run leaves spare can take.
inline bool disturbs(double other_cores, double usable, const Settings& settings) {
  constexpr double tolerated_cores = 0.3;
  const int threads = timed_threads(settings);
  return threads > 0 && other_cores > std::max(usable - threads, 0.0) + tolerated_cores;
}

}  // namespace looplab
