// The x axis of a histogram, on which each bin is one unit wide.
#pragma once

#include "engine/figure/figure.hpp"
#include "engine/meter/distribution.hpp"

namespace looplab {

inline std::size_t bin_at(double x) {
  return static_cast<std::size_t>(std::clamp<double>(x, 0, Histogram::starts_ms.size() - 1));
}

inline Text bin_label(double x) {
  return x < Histogram::starts_ms.size() ? number_label(Histogram::starts_ms.at(bin_at(x)))
                                         : Text();
}

inline Text bin_range(std::size_t bin) {
  const double from = Histogram::starts_ms.at(bin);
  return bin + 1 < Histogram::starts_ms.size()
             ? Text("{:g} to {:g} ms", from, Histogram::starts_ms.at(bin + 1))
             : Text("{:g} ms or more", from);
}

}  // namespace looplab
