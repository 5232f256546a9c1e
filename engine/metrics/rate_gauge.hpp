// The rate of frames or steps in each row of the time series.
//
// A row's rate is the count of intervals that ended in it over their summed length. Counting events
// per quarter second instead would read 8, 12, 8, 8 for steady 110 ms frames.
#pragma once

#include <algorithm>

#include "engine/time/time.hpp"

namespace looplab {

class RateGauge {
 public:
  struct Reading {
    double per_second = 0;
    double simulated_per_second = 0;
  };

  /// Announces an interval before `add`, for any row that it spans completely.
  void expect(Time end, Duration interval, Seconds simulated = {}) {
    last_ = {1, interval, simulated};
    last_end_ = end;
  }

  /// Counts the announced interval into the open row.
  void add() {
    open_.count += last_.count;
    open_.length += last_.length;
    open_.simulated += last_.simulated;
  }

  /// Forgets the last interval, so that rows read 0 until the next.
  void stop() { last_ = {}; }

  Reading close_row(Time end) {
    Sum sum = open_;
    if (sum.length > Duration::zero()) {
      open_ = {};
    } else {
      // Nothing ended in this row. Use the nearest interval, or the silence since if that is
      // longer.
      sum = last_;
      sum.length = std::max(sum.length, end - last_end_);
    }
    if (sum.length <= Duration::zero()) return {};
    return {sum.count / to_seconds(sum.length), sum.simulated / sum.length};
  }

 private:
  struct Sum {
    int count = 0;
    Duration length{};
    Seconds simulated{};
  };

  Sum open_;
  Sum last_;
  Time last_end_{};
};

}  // namespace looplab
