// The figures that need more than one sample to work out. Each gauge takes them in order.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "engine/meter/samples.hpp"

namespace looplab {

/// How much of the time goes on frames that are much longer than those just before.
class StutterGauge {
 public:
  void add(Duration frame) {
    // With no division, rounding cannot decide about a frame that is exactly at the limit.
    if (frame * static_cast<double>(std::min(count_, window)) > factor * recent_sum_)
      stutter_ += frame;
    recent_sum_ += frame - std::exchange(recent_.at(count_++ % window), frame);
    total_ += frame;
  }

  double share() const { return total_ > Duration::zero() ? to_ms(stutter_) / to_ms(total_) : 0; }

 private:
  static constexpr std::size_t window = 20;
  static constexpr double factor = 2.5;

  std::array<Duration, window> recent_{};
  Duration recent_sum_{};
  std::size_t count_ = 0;
  Duration stutter_{};
  Duration total_{};
};

/// How unevenly the picture moves, whatever its speed. A game that runs evenly at twice the right
/// speed has a large animation error, but no judder.
class JudderGauge {
 public:
  /// The depicted time moved by `advance` between two frames that were shown `passed` apart.
  void add(Duration advance, Duration passed) {
    advanced_ += advance;
    passed_ += passed;
    if (passed_ <= Duration::zero()) return;
    const double speed = to_ms(advanced_) / to_ms(passed_);
    error_ms_ += std::abs(to_ms(advance) - speed * to_ms(passed));
    ++frames_;
  }

  /// How far a frame's advance is from the one that the mean speed up to then would give.
  double mean_ms() const { return frames_ > 0 ? error_ms_ / static_cast<double>(frames_) : 0; }

 private:
  Duration advanced_{};
  Duration passed_{};
  double error_ms_ = 0;
  std::int64_t frames_ = 0;
};

/// An amount for each second, over those frames that have a value for it.
class RateOverFrames {
 public:
  void add(std::optional<double> amount, Duration frame) {
    if (!amount) return;
    total_ += *amount;
    length_ += frame;
  }

  std::optional<double> per_second(double unit = 1) const {
    if (length_ <= Duration::zero()) return std::nullopt;
    return total_ / unit / to_seconds(length_);
  }

 private:
  double total_ = 0;
  Duration length_{};
};

struct StepTurn {
  Time end{};         ///< of its last step
  Duration length{};  ///< since the turn before ended
  std::int64_t steps = 0;
  Seconds simulated{};
};

/// Gathers steps into the turns of the loop that took them. A slow frame takes its steps in one
/// burst, so the time between two steps says nothing about their rate. The time between the ends of
/// two turns does.
class StepTurns {
 public:
  // Each of these gives the turn that has just ended, if there is one and its start is known.

  std::optional<StepTurn> add(const StepTiming& step) {
    if (!step.stepped()) return std::nullopt;
    open_ = {step.end, open_.length + step.interval.value_or(Duration()), open_.steps + 1,
             open_.simulated + step.length};
    start_is_known_ = start_is_known_ && step.interval;
    ends_ = step.turn_ends;
    return ends_ == TurnEnds::here ? close() : std::nullopt;
  }

  std::optional<StepTurn> end_frame() {
    return ends_ == TurnEnds::with_frame ? close() : std::nullopt;
  }

  /// For a new stretch of time. A turn that is still under way will count in it, as a whole.
  void start_over() {
    if (ends_ != TurnEnds::later) *this = {};
  }

 private:
  std::optional<StepTurn> close() {
    const StepTurn turn = std::exchange(open_, {});
    if (!std::exchange(start_is_known_, true) || turn.steps == 0) return std::nullopt;
    return turn;
  }

  StepTurn open_;
  bool start_is_known_ = true;
  TurnEnds ends_ = TurnEnds::here;
};

struct InputLatency {
  std::int64_t frame = 0;  ///< that read the input
  Duration latency{};
  Duration gap{};  ///< since the reading before
};

/// Follows each frame's reading of input until a frame is shown that answers it, by holding a step
/// which saw it. With slow steps, one frame answers many readings.
class InputLatencies {
 public:
  /// Readings that can wait at once. Any more are lost.
  static constexpr std::size_t most_waiting = 1 << 20;

  InputLatencies();

  /// Takes each frame in turn. Gives the readings that it answers, oldest first, until the next
  /// call.
  std::span<const InputLatency> add(const FrameSample& frame);
  void clear() { waiting_.clear(); }

  /// The first frame whose reading has no answer yet.
  std::optional<std::int64_t> first_waiting() const;
  std::int64_t lost() const { return lost_; }

 private:
  struct Reading {
    std::int64_t frame;
    Time time;
    Duration gap;
  };

  std::vector<Reading> waiting_;
  std::vector<InputLatency> answered_;
  std::int64_t lost_ = 0;
};

}  // namespace looplab
