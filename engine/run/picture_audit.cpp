#include "engine/run/picture_audit.hpp"

namespace looplab {

void PictureAudit::assess(const Picture& picture, std::span<const Snapshot> received,
                          FrameSample& frame, const Settings& settings) {
  const Stamp& stamp = picture.snapshot->stamp;
  const bool running = !stamp.paused && !paused_;
  frame.snapshot = stamp.sequence;

  for (const Snapshot& snapshot : received) {
    const std::int64_t gap = snapshot.stamp.sequence - newest_ - 1;
    if (running && gap > 0) frame.skipped += static_cast<int>(gap);
    newest_ = std::max(newest_, snapshot.stamp.sequence);
  }
  if (!stamp.paused && stamp.input_read > input_read_)
    frame.input_latency = frame.present - stamp.input_read;

  // A world at rest is shown with no delay, and a running one with the loop's. The frames in which
  // the one turns into the other say nothing about the loop, and are left out.
  const std::optional<Time> moment = picture.moment();
  const bool no_delay = settings.smoothing == Smoothing::none && moment &&
                        frame.present - *moment < from_seconds(1 / settings.hz);
  const bool was_moving = no_delay || moving_;
  moving_ =
      !stamp.paused && (moving_ || to_duration(picture.depicted() - at_rest_) > Duration::zero());
  if (running && (was_moving || moving_)) {
    frame.repeated = stamp.sequence == shown_;
    frame.backward = stamp.sequence < shown_;
    frame.snapshot_age = frame.present - stamp.published;
    if (moment) frame.picture_lag = frame.present - *moment;
  }
  if (running && was_moving) {
    frame.animation_error =
        std::chrono::abs(to_duration(picture.depicted() - depicted_) - frame.interval);
  }

  shown_ = stamp.sequence;
  depicted_ = picture.depicted();
  if (stamp.paused) at_rest_ = depicted_;
  input_read_ = std::max(input_read_, stamp.input_read);
  paused_ = stamp.paused;
}

}  // namespace looplab
