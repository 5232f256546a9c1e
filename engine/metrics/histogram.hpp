// The histogram of frame and step times, with the same bins in the window, the summary and the CSV.
#pragma once

#include <algorithm>
#include <array>

#include "engine/time/time.hpp"

namespace looplab {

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
