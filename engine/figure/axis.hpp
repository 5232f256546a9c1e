// A linear axis with ticks at round numbers, for any chart.
#pragma once

#include <string>

namespace looplab {

struct Axis {
  double low = 0;
  double high = 1;
  double step = 1;  ///< between ticks

  /// Exactly from `low` to `high`, with at most about `intervals` between ticks.
  static Axis spanning(double low, double high, int intervals);
  /// From 0 to the first tick at or above `value`, and to no less than `least`.
  static Axis up_to(double value, double least, int intervals);
  /// From the last tick at or below `low` to the first at or above `high`.
  static Axis around(double low, double high, int intervals);

  /// 0 at `low` and 1 at `high`.
  double share(double value) const { return (value - low) / (high - low); }

  int tick_count() const;
  double tick(int index) const;
};

/// "0.5", "360", "1080", "300k", "1.5M".
std::string tick_label(double value);

/// "25%" for 0.25.
inline std::string percent_label(double share) { return tick_label(100 * share) + '%'; }

/// Like `tick_label`, for an estimate: to three significant digits.
std::string rounded_label(double value);

}  // namespace looplab
