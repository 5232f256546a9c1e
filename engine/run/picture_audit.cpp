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
  screen_.age += frame.interval;
  screen_if_discarded_ = screen_;
  frame.shown_interval = screen_.age + frame.until_shown;
  if (!stamp.paused && stamp.input_read > screen_.input_read) {
    frame.input_latency = frame.shown() - stamp.input_read;
    frame.route.step_began = stamp.work_began;
    frame.route.published = stamp.published;
    frame.latency_parts = frame.route.parts(frame.shown());
  }

  // A world at rest is shown with no delay, and a running one with the loop's. The frames in which
  // the one turns into the other say nothing about the loop, and are left out.
  const std::optional<Time> moment = picture.moment();
  const bool no_delay = settings.smoothing == Smoothing::none && moment &&
                        frame.shown() - *moment < from_seconds(1 / settings.hz);
  const bool was_moving = no_delay || moving_;
  moving_ =
      !stamp.paused && (moving_ || to_duration(picture.depicted() - at_rest_) > Duration::zero());
  if (running && (was_moving || moving_)) {
    frame.repeated = stamp.sequence == drawn_;
    frame.backward = stamp.sequence < drawn_;
    frame.snapshot_age = frame.present - stamp.published;
    if (moment) frame.picture_lag = frame.shown() - *moment;
  }
  if (running && was_moving) {
    frame.advance = to_duration(picture.depicted() - screen_.depicted);
    frame.animation_error = std::chrono::abs(frame.advance - frame.shown_interval);
  }

  drawn_ = stamp.sequence;
  screen_ = {picture.depicted(), std::max(screen_.input_read, stamp.input_read),
             -frame.until_shown};
  if (stamp.paused) at_rest_ = screen_.depicted;
  paused_ = stamp.paused;
}

void PictureAudit::discard(FrameSample& last) {
  screen_ = screen_if_discarded_;
  last.discarded = true;
  last.input_latency = last.picture_lag = last.animation_error = std::nullopt;
}

}  // namespace looplab
