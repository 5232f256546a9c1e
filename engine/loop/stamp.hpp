// The times that travel with a snapshot of the world, for smoothing and for measuring.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "engine/time/time.hpp"

namespace looplab {

/// What the loop knows about a snapshot, and the world does not.
struct Stamp {
  std::int64_t sequence = 0;
  Time published{};
  /// When this state took over from the one before, for smoothing. None if there is nothing to
  /// smooth.
  std::optional<Time> current_since;
  Time input_read = Time::min();  ///< the newest input that it can reflect
  bool paused = false;
  /// The moment that this state depicts: when its step fell due. None while paused.
  std::optional<Time> due;
  /// When work on it began: with its frame's input, or on a simulator thread with its step.
  Time work_began{};
  /// The longest that a recent step has taken from falling due to being published. A hand-off may
  /// skip the late step itself.
  Duration lateness{};
  std::uint32_t changes = 0;  ///< counts changes of settings, but for those that only draw
};

/// The base of any snapshot that is to be smoothed.
struct Stamped {
  Stamp stamp;
  std::uint32_t epoch = 0;  ///< counts resets
  std::int64_t step = 0;    ///< of the run, across resets
  Seconds simulated{};      ///< likewise
  Seconds step_length{};
};

/// The largest of the durations that were seen in the last 10 to 11 seconds. It reads no clock.
class RecentPeak {
 public:
  /// Returns the peak, which includes `value`.
  Duration add(Time now, Duration value) {
    const std::int64_t second = std::max(now / std::chrono::seconds(1), second_);
    for (second_ = std::max(second_, second - std::ssize(peaks_)); second_ < second;)
      peak_of(++second_) = {};
    peak_of(second) = std::max(peak_of(second), value);
    return std::ranges::max(peaks_);
  }

 private:
  Duration& peak_of(std::int64_t second) {
    return peaks_.at(static_cast<std::size_t>(second) % peaks_.size());
  }

  std::array<Duration, 11> peaks_{};  ///< of each whole second, and of the one under way
  std::int64_t second_ = 0;
};

/// Keeps the stamp of the newest snapshot. Owned by the thread that steps.
class Stamper {
 public:
  /// For the next snapshot. `due` is the moment that its step reached, or none while paused.
  void publish(Time now, std::optional<Time> due) {
    ++stamp.sequence;
    stamp.published = now;
    stamp.paused = !due;
    stamp.due = due;
    if (due) stamp.lateness = lateness_.add(now, now - *due);
  }

  /// How late steps have been says nothing about those to come.
  void note_change() {
    ++stamp.changes;
    lateness_ = {};
  }

  Stamp stamp;

 private:
  RecentPeak lateness_;
};

}  // namespace looplab
