#include "engine/run/viewer.hpp"

#include "engine/core/error.hpp"

namespace looplab::detail {
namespace {

std::optional<Duration> step_phase(const Snapshot& snapshot, Time moment, double hz) {
  if (!snapshot.stamp.due) return std::nullopt;
  // Steps that keep exact time with frames must not flicker between 0 and a whole step.
  constexpr Duration rounding = std::chrono::microseconds(1);
  Pacer beat(*snapshot.stamp.due, hz);
  beat.take(beat.due(moment + rounding));
  return std::max(moment - beat.last_beat(), Duration());
}

}  // namespace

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
  fetched_ = clock_.now();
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
  moment_ = moment;
  follow_emulated_screen();
  display_->draw(picture());
}

// A window can change only when it presents. It gets the picture that the emulated screen has half
// way to the next present, so that it is on average neither early nor late.
void Viewer::follow_emulated_screen() {
  if (pacer_ == nullptr || !settings_.shows_apart_from_present() ||
      !display_->shows_emulated_screen()) {
    screen_.clear();
    return;
  }
  const auto [present, shown] = pacer_->forecast();
  screen_.add(picture_, shown);
  // A tear lasts only for one refresh, and should not be looked past.
  screen_.advance_to(shown.tear ? std::min(shown.at, present + (present - last_present_) / 2)
                                : present + (present - last_present_) / 2);
}

void Viewer::describe(FrameSample& frame) {
  last_present_ = frame.present;
  frame.route.fetched = fetched_;
  if (!settings_.steps_once_a_frame() && settings_.policy() != StepPolicy::delta)
    frame.step_phase = step_phase(*picture_.snapshot, moment_, settings_.hz);
  audit_.assess(picture_, std::exchange(received_, {}), frame, settings_);
}

}  // namespace looplab::detail
