// Which moment of the world a frame shows, when frames and steps do not come together. `Snapshot`
// is any type that derives from Stamped, and holds the world both before its step and after it.
// Main thread only. smooth_state.hpp puts all this together for a game.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engine/loop/game.hpp"
#include "engine/loop/stamp.hpp"

namespace looplab {

/// Interpolation crosses the last step during the next, so it is smooth and a step behind.
/// Extrapolation carries the last step on, so it is up to date and wrong at every collision.
enum class Smoothing { none, interpolate, extrapolate };

/// A snapshot, and a moment within or just after its step.
template <class Snapshot>
struct Blend {
  const Snapshot* snapshot = nullptr;
  /// 0 is the state before the step, 1 the state after it, and 2 a guess at the next.
  float blend = 1;

  /// The simulated time that it depicts.
  Seconds depicted() const { return snapshot->simulated + snapshot->step_length * (blend - 1); }

  /// When the world was as it depicts it, on the run's clock. None while paused.
  std::optional<Time> moment() const {
    if (!snapshot->stamp.due) return std::nullopt;
    return *snapshot->stamp.due + to_duration(snapshot->step_length * (blend - 1));
  }
};

/// For steps that keep time with the frames.
template <class Snapshot>
Blend<Snapshot> blend_at(Time now, const Snapshot& snapshot, Smoothing smoothing) {
  const std::optional<Time>& since = snapshot.stamp.current_since;
  if (smoothing == Smoothing::none || !since) return {&snapshot};
  const auto alpha = static_cast<float>(alpha_at(now, *since, snapshot.step_length));
  return {&snapshot, smoothing == Smoothing::interpolate ? alpha : 1 + alpha};
}

/// For steps that come from a simulator thread.
///
/// When a step arrives, and when a frame fetches it, both vary with their costs. When the step fell
/// due and when the frame will be shown do not, so those are what it blends by. Interpolation then
/// needs a step from after the moment that it depicts. It stays far enough behind for a late one to
/// have arrived, and keeps the last few snapshots for when they come on time.
///
/// A hand-off may skip steps. `Bridge()(before, after)` must then change the world in `after`, so
/// that it moves from where `before` ended to where its own step began.
template <class Snapshot, class Bridge>
class ThreadedSmoothing {
 public:
  /// Forgets all else. Interpolation sets out from this world, once steps arrive.
  void start_from(const Snapshot& at_rest) {
    if (kept_.empty()) kept_.emplace_back();
    count_ = 1;
    Snapshot& start = kept_.front() = at_rest;
    start.step_length = {};
    start.stamp.paused = false;
  }

  /// For a frame that got `received` from the hand-off at `now`, and expects to be `shown` then.
  /// A step is due every `period`. Valid until the next call, and for no longer than `received`.
  Blend<Snapshot> blend_for(Time now, Time shown, std::span<const Snapshot> received,
                            Smoothing smoothing, Duration period) {
    const Snapshot& newest = received.back();
    if (smoothing == Smoothing::interpolate && can_be_smoothed(newest)) {
      const Time moment = shown - delay(now, shown, newest.stamp, period);
      for (const Snapshot& snapshot : received) keep(snapshot, moment);
      return interpolated(moment);
    }
    count_ = 0;
    if (smoothing == Smoothing::interpolate) start_from(newest);
    if (smoothing == Smoothing::none || !can_be_smoothed(newest)) return {&newest};
    // The next step falls due within one step. It may take another, and miss this frame's lead.
    const auto farthest = static_cast<float>(2 + (shown - now) / newest.step_length);
    return {&newest, 1 + std::clamp(steps_past(newest, shown), 0.0F, farthest)};
  }

 private:
  /// How far `moment` lies past the end of the snapshot's step, in steps.
  static float steps_past(const Stamped& state, Time moment) {
    return static_cast<float>((moment - state.stamp.due.value_or(moment)) / state.step_length);
  }

  static bool can_be_smoothed(const Stamped& state) {
    return state.stamp.due && state.step_length > Seconds::zero();
  }

  // A game cannot know that a late step is coming, so the delay rises only once one has come. That
  // rise is a judder. The delay then stays for a while, and falls too slowly to be seen. A step
  // that takes longer than it simulates is over its budget, and is not waited for.
  Duration delay(Time now, Time shown, const Stamp& newest, Duration period) {
    if (std::exchange(changes_, newest.changes) != newest.changes) {
      frame_lead_ = {};
      delay_ = {};
    }
    const Duration needed =
        period + std::min(newest.lateness, period) + frame_lead_.add(now, shown - now);
    const Duration fall = std::max(shown - std::exchange(last_shown_, shown), Duration()) / 1000;
    delay_ = std::max(needed, delay_ - fall);
    return delay_;
  }

  /// Adds a snapshot, and forgets those that a picture of `moment` no longer needs.
  void keep(const Snapshot& snapshot, Time moment) {
    if (!can_be_smoothed(snapshot)) return;
    if (count_ > 0) {
      Snapshot& last = kept_[count_ - 1];
      if (snapshot.stamp.sequence == last.stamp.sequence) return;
      if (!last.stamp.due)  // it was paused
        last.stamp.due =
            snapshot.stamp.due.value_or(moment) - to_duration(snapshot.simulated - last.simulated);
      // A reset starts afresh. So does a hand-off that goes backward, which must not be hidden.
      if (snapshot.epoch != last.epoch || snapshot.stamp.sequence < last.stamp.sequence) count_ = 0;
    }
    for (; count_ > 1 && kept_[1].stamp.due <= moment; --count_)
      std::ranges::rotate(kept_, kept_.begin() + 1);
    if (count_ == kept_.size()) kept_.emplace_back();
    kept_[count_++] = snapshot;
  }

  Blend<Snapshot> interpolated(Time moment) {
    std::size_t next = 0;
    while (next + 1 < count_ && kept_[next].stamp.due < moment) ++next;
    const Snapshot* snapshot = &kept_[next];
    if (!can_be_smoothed(*snapshot)) return {snapshot};
    if (next > 0 && steps_past(*snapshot, moment) < -1 && snapshot->step > kept_[next - 1].step + 1)
      snapshot = &bridged(kept_[next - 1], *snapshot);
    return {snapshot, 1 + std::clamp(steps_past(*snapshot, moment), -1.0F, 0.0F)};
  }

  /// The steps that the hand-off skipped between these two, as one long step.
  const Snapshot& bridged(const Snapshot& before, const Snapshot& after) {
    skipped_ = after;
    skipped_.simulated = after.simulated - after.step_length;
    skipped_.step_length = skipped_.simulated - before.simulated;
    skipped_.stamp.due = Blend<Snapshot>{&after, 0}.moment();
    bridge_(before, skipped_);
    return skipped_;
  }

  std::uint32_t changes_ = 0;  ///< see Stamp
  RecentPeak frame_lead_;      ///< from fetching a snapshot to being shown
  Duration delay_{};
  Time last_shown_{};

  std::vector<Snapshot> kept_;  ///< oldest first; those from `count_` on are only memory to reuse
  std::size_t count_ = 0;
  Bridge bridge_;
  Snapshot skipped_;
};

}  // namespace looplab
