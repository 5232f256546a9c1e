// What one frame shows: a snapshot, and a moment within or just after its step.
#pragma once

#include "engine/loop/game.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

struct Picture {
  const Snapshot* snapshot = nullptr;
  /// 0 is the state before the step, 1 the state after it, and 2 a guess at the next.
  float blend = 1;
  /// On a screen that has torn: the older picture that the top `tear` of its height still shows.
  const Picture* above = nullptr;
  float tear = 0;

  /// A body that was just put somewhere has two equal poses, and so leaves no streak.
  Pose pose_of(const BodyView& body) const {
    if (blend == 1) return body.pose;
    return pose_between(body.previous, body.pose, snapshot->geometry->centres[body.form], blend);
  }

  /// The simulated time that it depicts.
  Seconds depicted() const { return snapshot->simulated + snapshot->step_length * (blend - 1); }

  /// When the world was as it depicts it, on the run's clock. None while paused.
  std::optional<Time> moment() const {
    if (!snapshot->stamp.due) return std::nullopt;
    return *snapshot->stamp.due + to_duration(snapshot->step_length * (blend - 1));
  }
};

/// Interpolation crosses the last step during the next, so it is smooth and a step behind.
/// Extrapolation carries the last step on, so it is up to date and wrong at every collision.
/// Steps from another thread arrive unevenly; ThreadedSmoothing allows for that.
inline Picture picture_at(Time now, const Snapshot& snapshot, Smoothing smoothing) {
  const std::optional<Time>& since = snapshot.stamp.current_since;
  if (smoothing == Smoothing::none || !since) return {&snapshot};
  const auto alpha = static_cast<float>(alpha_at(now, *since, snapshot.step_length));
  return {&snapshot, smoothing == Smoothing::interpolate ? alpha : 1 + alpha};
}

}  // namespace looplab
