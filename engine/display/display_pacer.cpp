#include "engine/display/display_pacer.hpp"

namespace looplab {
namespace {

// The frame has left the swapchain by then, so this delay holds no other frame back.
Showing after_compositor(Showing shown, const DisplayOptions& options) {
  if (!options.compositor || options.refresh_hz == 0) return shown;
  const Duration refresh = from_seconds(1 / options.refresh_hz);
  shown.at += refresh;
  if (shown.tear) shown.tear->refresh_began += refresh;
  return shown;
}

}  // namespace

Time DisplayPacer::wait_for_frame() {
  ran_on_ = last_present_ ? clock_->now() - *last_present_ : Duration();
  limiter_.rates.cap = options.cap;
  began_ = limiter_.wait_for_frame();
  deadline_ = never;
  if (options.pacing == Pacing::late && !options.direct()) {
    const Time ready = began_;
    const LateStart::Plan plan = late_.plan(ready, queue_, options);
    began_ = limiter_.sleep_until(plan.start);
    deadline_ = plan.deadline;
    // A game thread that ran on for longer than usual may already have cost this frame its place.
    const Duration overrun = ran_on_ - late_.expected_run_on();
    if (options.refresh_hz > 0 && overrun > Duration::zero())
      deadline_ = std::min(deadline_, late_.plan(ready - overrun, queue_, options).deadline);
  }
  return began_;
}

void DisplayPacer::wait_for_refresh() {
  const Time now = clock_->now();
  late_.note_frame(ran_on_, now - began_, options.gpu);
  flight_ = queue_.submit(now, options);
  limiter_.sleep_until(queue_.room_at(options));
}

DisplayPacer::Forecast DisplayPacer::forecast() const {
  RenderQueue queue = queue_;
  const Flight flight = queue.submit(clock_->now() + options.submission, options);
  return {std::max(flight.submitted, queue.room_at(options)),
          after_compositor(flight.shown, options)};
}

DisplayPacer::Presented DisplayPacer::note_present(Time now) {
  // A loop of one's own may present without having waited.
  Flight flight = flight_ ? *flight_ : queue_.submit(now, options);
  flight_.reset();
  if (last_present_) present_interval_ = now - *last_present_;
  last_present_ = now;
  if (flight.shown.at <= now) {
    keep_last();
    flight.shown.replaceable = false;
  }
  const bool missed_deadline = flight.shown.at > deadline_;
  flight.shown = after_compositor(flight.shown, options);
  return {flight, missed_deadline};
}

std::optional<Duration> DisplayPacer::shown_interval() const {
  return options.direct() ? present_interval_ : queue_.shown_interval(options);
}

}  // namespace looplab
