// Shares out what each turn of a thread did among the rows of the time series.
//
// A turn is a frame, or the steps that a loop takes in one go. A row gets the part of each turn
// that lies within it, so steady 110 ms frames read 9.09 in every row, and the rows add up to the
// totals. Counting events in each quarter second would read 8, 12, 8, 8.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

class RateGauge {
 public:
  struct Amount {
    double count = 0;
    double simulated_s = 0;
    double busy_s = 0;

    Amount operator*(double factor) const {
      return {count * factor, simulated_s * factor, busy_s * factor};
    }
    Amount operator+(const Amount& other) const {
      return {count + other.count, simulated_s + other.simulated_s, busy_s + other.busy_s};
    }
  };

  struct Reading {
    Amount total;
    Amount per_second;  ///< of the time that turns cover, so a pause is left out
  };

  /// The first row starts at time 0.
  explicit RateGauge(Duration row_length);

  /// In order. Any part of it that lies in a closed row is lost.
  void add(Time end, Duration length, const Amount& amount);
  /// No turn of known length covers the time up to then, as just after a resume.
  void skip_to(Time time) { last_end_ = std::max(last_end_, time); }
  /// Whether the turns so far fill the oldest open row.
  bool row_is_known() const { return last_end_ >= row_start_ + row_length_; }

  /// Closes the oldest open row. If the thread was `running` and the row is not known by `now`, the
  /// turn under way is taken to be like the last, or slower if it has already taken longer.
  Reading close_row(bool running, Time now);

 private:
  struct Share {
    Amount amount;
    Duration covered{};
  };

  Share& share_at(Time time);

  Duration row_length_;
  Time row_start_{};         ///< of the oldest open row
  std::vector<Share> open_;  ///< from that row on
  Share last_;               ///< the whole of the last turn
  Time last_end_{};
};

}  // namespace looplab
