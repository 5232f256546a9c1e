#include "engine/meter/picture_audit.hpp"

#include <utility>

namespace looplab {

void PictureAudit::note_received(const Stamp& stamp) {
  skipped_ += static_cast<int>(std::max<std::int64_t>(stamp.sequence - newest_ - 1, 0));
  newest_ = std::max(newest_, stamp.sequence);
}

void PictureAudit::assess(const Pictured& picture, FrameSample& frame) {
  const auto& [stamp, depicted, moment, prompt_within] = picture;
  const bool running = !stamp.paused && !paused_;
  frame.snapshot = stamp.sequence;
  if (const int skipped = std::exchange(skipped_, 0); running) frame.skipped = skipped;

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
  const bool was_moving = moving_ || (moment && frame.shown() - *moment < prompt_within);
  const bool has_moved = depicted && to_duration(*depicted - at_rest_) > Duration::zero();
  moving_ = !stamp.paused && (moving_ || has_moved);
  if (running && (was_moving || moving_)) {
    frame.repeated = stamp.sequence == drawn_;
    frame.backward = stamp.sequence < drawn_;
    frame.snapshot_age = frame.present - stamp.published;
    if (moment) frame.picture_lag = frame.shown() - *moment;
  }
  if (running && was_moving && depicted && screen_.depicted) {
    frame.advance = to_duration(*depicted - *screen_.depicted);
    frame.animation_error = std::chrono::abs(frame.advance - frame.shown_interval);
  }

  drawn_ = stamp.sequence;
  screen_ = {depicted, std::max(screen_.input_read, stamp.input_read), -frame.until_shown};
  if (stamp.paused) at_rest_ = depicted.value_or(at_rest_);
  paused_ = stamp.paused;
}

void PictureAudit::discard(FrameSample& last) {
  screen_ = screen_if_discarded_;
  last.discarded = true;
  last.input_latency = last.picture_lag = last.animation_error = std::nullopt;
}

}  // namespace looplab
