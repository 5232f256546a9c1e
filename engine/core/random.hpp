// Seeded random numbers (SplitMix64). The standard distributions differ between libraries, so a
// seed would not name the same scene everywhere.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace looplab {

/// The uses of a run's seed that must not draw the same numbers. 1 and 2 are the spikes'.
enum class RandomStream : std::uint64_t { cost_spread = 3, timer_noise };

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  static Random stream(RandomStream use, std::uint32_t seed) {
    return Random(static_cast<std::uint64_t>(use) << 32 | seed);
  }

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// From `low` to `high`, evenly.
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(next() >> 40) * 0x1p-24F;
  }

  /// With a mean of 0 and a standard deviation of 1 (Box and Muller's method).
  double normal() {
    const double radius = std::sqrt(-2 * std::log1p(-static_cast<double>(between(0, 1))));
    return radius * std::cos(2 * std::numbers::pi * between(0, 1));
  }

  /// From 0 to `count` - 1.
  std::size_t below(std::size_t count) { return next() % count; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace looplab
