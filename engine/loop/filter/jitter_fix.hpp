// Godot's physics jitter fix. An accumulator that sits near the edge of a step turns a little noise
// into frames of 0 and 2 steps. This remembers how many steps the last 1 to 12 frames usually held,
// and lets the game's clock be up to half a step off to keep to that pattern.
#pragma once

#include <array>
#include <cstdint>

#include "engine/time/time.hpp"

namespace looplab {

class JitterFix {
 public:
  static constexpr double tolerance = 0.5;  ///< in steps
  static constexpr std::size_t frames = 12;

  JitterFix();

  /// The time to give to an accumulator that holds `leftover`, in place of `delta`.
  Duration bend(Duration delta, Duration leftover, Seconds step);

 private:
  struct Bounds {
    double low;
    double high;
  };

  /// For an accumulator that holds `owed` steps.
  std::int64_t choose_steps(double owed);
  /// Adds a frame to the history. The pattern gives way only if it has to `adapt`.
  void remember(std::int64_t steps, bool adapt);
  /// The steps in a frame that the pattern allows on average, if it holds for over three frames.
  Bounds usual_rate() const;

  // Element i is about a group of i + 1 frames.
  std::array<std::int64_t, frames> taken_{};  ///< in the last such group
  std::array<std::int64_t, frames> usual_{};  ///< this or one more is in keeping with the pattern
  Duration withheld_{};                       ///< time that the game has yet to be given
};

}  // namespace looplab
