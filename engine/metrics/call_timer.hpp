// Adds up the time of a loop's calls, for the main thread and for one other.
#pragma once

#include <thread>
#include <utility>

#include "engine/metrics/call_times.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

struct TimeInterval {
  Time begin{};
  Time end{};

  Duration length() const { return end - begin; }
};

class CallTimer {
 public:
  /// On the main thread.
  explicit CallTimer(const Clock& clock) : clock_(clock) {}

  /// Does `work`, and adds its time to the calling thread's total for `call`.
  template <class Work>
  TimeInterval time(LoopCall call, Work work) {
    const Time begin = clock_.now();
    work();
    const Time end = clock_.now();
    totals().times[call] += end - begin;
    return {begin, end};
  }

  /// The calling thread's totals since it last took them.
  CallTimes take(Time now) {
    Totals& own = totals();
    own.times.elapsed = now - std::exchange(own.since, now);
    return std::exchange(own.times, {});
  }

  bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }

 private:
  static constexpr std::size_t cache_line = 64;

  struct alignas(cache_line) Totals {
    CallTimes times;
    Time since{};
  };

  Totals& totals() { return on_main_thread() ? main_ : other_; }

  const Clock& clock_;
  std::thread::id main_thread_ = std::this_thread::get_id();
  Totals main_;
  Totals other_;
};

}  // namespace looplab
