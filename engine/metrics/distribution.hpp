// Statistics of any number of durations, in constant memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

/// Exact count, sum and maximum.
struct Tally {
  std::int64_t count = 0;
  Duration total{};
  Duration max{};

  void add(Duration value) {
    ++count;
    total += value;
    max = std::max(max, value);
  }

  double mean_ms() const { return count > 0 ? to_ms(total) / static_cast<double>(count) : 0; }

  /// Events a second, if these are the intervals between them. Never a mean of rates.
  double rate() const {
    return total > Duration::zero() ? static_cast<double>(count) / to_seconds(total) : 0;
  }
};

/// Values go into bins at most 0.4% wide, each of which keeps its sum. So a percentile is within
/// 0.4%, and exact when the values in its bin are equal.
class Distribution {
 public:
  Distribution();

  void add(Duration value);
  void clear();

  const Tally& tally() const { return tally_; }

  /// By nearest rank: the least value with at least `percent` of all values at or below it.
  double percentile_ms(double percent) const;

  /// The rate of the slowest `percent` of the intervals, rounded up to a whole number of them.
  double low_rate(double percent) const;

 private:
  struct Bin {
    std::int64_t count = 0;
    Duration total{};

    double mean_ms() const { return to_ms(total) / static_cast<double>(count); }
  };

  std::int64_t share_of_count(double percent) const;

  Tally tally_;
  std::vector<Bin> bins_;
  // The bins in use are [first_, end_).
  std::size_t first_;
  std::size_t end_ = 0;
};

}  // namespace looplab
