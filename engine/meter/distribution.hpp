// Statistics of any number of durations, in constant memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

/// Exact count, sum and maximum, either of single values or of ranges.
struct Tally {
  std::int64_t count = 0;
  Duration total{};  ///< of single values
  Duration max{};
  // Of ranges.
  Seconds width{};
  double weighted_ms2 = 0;  ///< the sum of each one's middle times its width

  void add(Duration value) {
    max = ++count == 1 ? value : std::max(max, value);
    total += value;
  }

  /// Every value from `least` to `least + range`. So a range that is twice as wide weighs double.
  void add_range(Duration least, Duration range) {
    if (range <= Duration::zero()) return;
    ++count;
    max = std::max(max, least + range);
    width += range;
    weighted_ms2 += (to_ms(least) + to_ms(range) / 2) * to_ms(range);
  }

  bool has_ranges() const { return width > Seconds::zero(); }
  double mean_ms() const {
    if (has_ranges()) return weighted_ms2 / to_ms(width);
    return count > 0 ? to_ms(total) / static_cast<double>(count) : 0;
  }
  double total_ms() const {
    return has_ranges() ? mean_ms() * static_cast<double>(count) : to_ms(total);
  }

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
  /// See Tally. `least` is not negative.
  void add_range(Duration least, Duration range);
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

  /// The values of one sign, by their size.
  struct Side {
    std::vector<Bin> bins;
    // The bins in use are [first, end).
    std::size_t first = 0;
    std::size_t end = 0;

    void add(Duration value);
    void clear();
  };

  std::int64_t share_of_count(double percent) const;
  double percentile_of_ranges_ms(double percent) const;

  Tally tally_;
  Side positive_;
  Side negative_;    ///< has no bins until it is needed; only picture lag can be negative
  Side range_ends_;  ///< likewise; where they start is in `positive_`
};

struct Spread {
  std::int64_t count = 0;
  double mean_ms = 0;
  double p50_ms = 0;
  double p95_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
  double total_ms = 0;
};

Spread spread_of(const Distribution& values);

struct SpreadPart {
  std::string_view key;
  double Spread::* ms;
};

inline constexpr std::array spread_parts{
    SpreadPart{"mean", &Spread::mean_ms}, SpreadPart{"p50", &Spread::p50_ms},
    SpreadPart{"p95", &Spread::p95_ms}, SpreadPart{"p99", &Spread::p99_ms},
    SpreadPart{"max", &Spread::max_ms}};

/// Of frame or step times, with the same bins in every output.
struct Histogram {
  /// Where each bin starts; the last has no end. No edge lies just at the period of a usual rate,
  /// where jitter would split its frames between two bins.
  static constexpr std::array starts_ms{0.0,  1.5,  3.0,   4.5,   6.0,  7.5,  9.0,
                                        12.0, 15.0, 18.0,  22.0,  28.0, 36.0, 45.0,
                                        60.0, 80.0, 120.0, 180.0, 300.0};

  void add(Duration value) {
    ++counts.at(std::ranges::upper_bound(starts_ms, std::max(to_ms(value), 0.0)) -
                starts_ms.begin() - 1);
  }

  std::array<std::int64_t, starts_ms.size()> counts{};
};

}  // namespace looplab
