#include "engine/run/threaded_smoothing.hpp"

#include <algorithm>
#include <utility>

namespace looplab {
namespace {

/// How far `moment` lies past the end of the snapshot's step, in steps.
float steps_past(const Snapshot& snapshot, Time moment) {
  return static_cast<float>((moment - snapshot.stamp.due.value_or(moment)) / snapshot.step_length);
}

bool can_be_smoothed(const Snapshot& snapshot) {
  return snapshot.stamp.due && snapshot.step_length > Seconds::zero();
}

}  // namespace

void ThreadedSmoothing::start_from(const Snapshot& at_rest) {
  if (kept_.empty()) kept_.emplace_back();
  count_ = 1;
  Snapshot& start = kept_.front() = at_rest;
  start.step_length = {};
  start.stamp.paused = false;
}

Picture ThreadedSmoothing::picture_for(Time now, Time shown, std::span<const Snapshot> received,
                                       const Settings& settings) {
  const Snapshot& newest = received.back();
  if (settings.smoothing == Smoothing::interpolate && can_be_smoothed(newest)) {
    const Time moment = shown - delay(now, shown, newest.stamp, settings.hz);
    for (const Snapshot& snapshot : received) keep(snapshot, moment);
    return interpolated(moment);
  }
  count_ = 0;
  if (settings.smoothing == Smoothing::interpolate) start_from(newest);
  if (settings.smoothing == Smoothing::none || !can_be_smoothed(newest)) return {&newest};
  // The next step falls due within one step. It may take another, and miss this frame's lead.
  const auto farthest = static_cast<float>(2 + (shown - now) / newest.step_length);
  return {&newest, 1 + std::clamp(steps_past(newest, shown), 0.0F, farthest)};
}

// A game cannot know that a late step is coming, so the delay rises only once one has come. That
// rise is a judder. The delay then stays for a while, and falls too slowly to be seen. A step that
// takes longer than it simulates is over its budget, and is not waited for.
Duration ThreadedSmoothing::delay(Time now, Time shown, const Stamp& newest, double hz) {
  if (std::exchange(changes_, newest.changes) != newest.changes) {
    frame_lead_ = {};
    delay_ = {};
  }
  const Duration step = from_seconds(1 / hz);
  const Duration needed =
      step + std::min(newest.lateness, step) + frame_lead_.add(now, shown - now);
  const Duration fall = std::max(shown - std::exchange(last_shown_, shown), Duration()) / 1000;
  delay_ = std::max(needed, delay_ - fall);
  return delay_;
}

void ThreadedSmoothing::keep(const Snapshot& snapshot, Time moment) {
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

Picture ThreadedSmoothing::interpolated(Time moment) {
  std::size_t next = 0;
  while (next + 1 < count_ && kept_[next].stamp.due < moment) ++next;
  const Snapshot* snapshot = &kept_[next];
  if (!can_be_smoothed(*snapshot)) return {snapshot};
  if (next > 0 && steps_past(*snapshot, moment) < -1 && snapshot->step > kept_[next - 1].step + 1)
    snapshot = &bridge(kept_[next - 1], *snapshot);
  return {snapshot, 1 + std::clamp(steps_past(*snapshot, moment), -1.0F, 0.0F)};
}

// The steps that the hand-off skipped between these two, as one long step.
const Snapshot& ThreadedSmoothing::bridge(const Snapshot& before, const Snapshot& after) {
  bridge_ = after;
  bridge_.simulated = after.simulated - after.step_length;
  bridge_.step_length = bridge_.simulated - before.simulated;
  bridge_.stamp.due = Picture{&after, 0}.moment();

  by_index_.clear();
  for (const BodyView& body : before.bodies) {
    by_index_.resize(std::max<std::size_t>(by_index_.size(), body.id.index + 1));
    by_index_[body.id.index] = &body;
  }
  for (BodyView& body : bridge_.bodies) {
    body.pose = body.previous;
    const BodyView* was = body.id.index < by_index_.size() ? by_index_[body.id.index] : nullptr;
    // One that was put somewhere else meanwhile leaves no streak.
    if (was != nullptr && was->id == body.id && was->teleports == body.teleports)
      body.previous = was->pose;
  }
  return bridge_;
}

}  // namespace looplab
