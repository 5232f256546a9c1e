#include "engine/run/viewer.hpp"

#include "engine/core/error.hpp"

namespace looplab::detail {

Viewer::Viewer(const Settings& settings, std::optional<std::int64_t> step_limit, Clock& clock,
               Channels& channels, Handoff& handoff, Interruption& interruption)
    : settings_(settings),
      step_limit_(step_limit),
      clock_(clock),
      channels_(channels),
      handoff_(handoff),
      interruption_(interruption) {}

void Viewer::restart_from(Snapshot world, bool threaded) {
  start_ = std::move(world);
  picture_ = {&start_};
  received_ = {};
  threaded_ = threaded;
  if (!threaded) smoothing_ = {};
}

void Viewer::read_input() {
  interruption_.begin_frame();
  display_->read_input();
}

void Viewer::acquire() {
  if (!received_.empty()) return;  // what a frame has drawn must stay until it is measured
  last_step_shown_ = channels_.step_limit_reached;
  received_ = handoff_.acquire_while([this] {
    if (interruption_.cuts_load()) ++channels_.load_cuts;
  });
  if (received_.empty())
    throw Error(ErrorCode::bad_value, "the hand-off gave no snapshot; it must repeat its last");
  last_step_shown_ = last_step_shown_ || received_.back().step == step_limit_;
  picture_ = {&received_.back()};
}

void Viewer::skip_snapshots() {
  if (received_.empty()) picture_ = {&handoff_.acquire().back()};
}

void Viewer::draw(Time moment) {
  acquire();  // in case the loop has not
  if (threaded_) {
    const Time shown = std::max(moment, last_present_ + display_->refresh_period());
    picture_ = smoothing_.picture_for(std::min(clock_.now(), moment), shown, received_, settings_);
  } else {
    picture_ = picture_at(moment, received_.back(), settings_.smoothing);
  }
  display_->draw(picture_);
}

void Viewer::describe(FrameSample& frame) {
  last_present_ = frame.present;
  audit_.assess(picture_, std::exchange(received_, {}), frame, settings_);
}

}  // namespace looplab::detail
