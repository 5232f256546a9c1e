#include "engine/figure/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace looplab {
namespace {

constexpr double rounding = 1e-9;

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= rough * (1 - rounding)) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Axis Axis::spanning(double low, double high, int intervals) {
  if (high <= low) return spanning(low - 1, low + 1, intervals);
  return {low, high, round_step((high - low) / std::max(intervals, 1))};
}

Axis Axis::up_to(double value, double least, int intervals) {
  Axis axis = spanning(0, std::max(value, least), intervals);
  axis.high = std::ceil(axis.high / axis.step - rounding) * axis.step;
  return axis;
}

Axis Axis::around(double low, double high, int intervals) {
  Axis axis = spanning(low, high, intervals);
  axis.low = std::floor(axis.low / axis.step + rounding) * axis.step;
  axis.high = std::ceil(axis.high / axis.step - rounding) * axis.step;
  return axis;
}

int Axis::tick_count() const {
  return static_cast<int>(std::floor((high - tick(0)) / step + rounding)) + 1;
}

double Axis::tick(int index) const { return (std::ceil(low / step - rounding) + index) * step; }

std::string rounded_label(double value) {
  if (value == 0) return tick_label(0);
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - 2);
  return tick_label(std::round(value / unit) * unit);
}

std::string tick_label(double value) {
  if (std::abs(value) >= 1e6) return fmt::format("{:g}M", value / 1e6);
  if (std::abs(value) >= 1e4) return fmt::format("{:g}k", value / 1e3);
  return fmt::format("{:g}", value == 0 ? 0 : value);
}

}  // namespace looplab
