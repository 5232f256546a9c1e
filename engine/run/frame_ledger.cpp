#include "engine/run/frame_ledger.hpp"

namespace looplab::detail {

void FrameLedger::start(Time origin) {
  channels_.frame_spans.drain([](const Span&) {});
  meter_.set_origin(origin);
  if (warmup_ == Duration::zero()) measured_from_ = Time();
  if (!measured_from_) meter_.begin_warmup();
}

void FrameLedger::set_conditions(const Settings& settings, bool paused) {
  meter_.set_conditions(settings, paused);
  paused_ = paused;
  input_delay_ = settings.load != nullptr ? settings.load->input_delay : Duration();
  display_delay_ = settings.load != nullptr ? settings.load->display_delay : Duration();
}

void FrameLedger::add(FrameSample& frame, const ViewOptions& view) {
  last_present_ = frame.present;
  follow_to_screen(frame);
  viewer_.describe(frame, view);
  if (hold_ == Hold::now || hold_ == Hold::last_frame) {
    leave_out(frame);
    return;
  }
  frame.follows_hold = std::exchange(hold_, Hold::none) == Hold::two_frames_ago;
  frame.lateness = pacer_.take_lateness();
  frame.ends_readings = paused_;
  if (paused_) frame.input_read.reset();
  add_input_delay(frame);
  waiting_ = frame;
  if (!showing_.replaceable) record_waiting();
  collect_spans_and_escapes();
  if (!measured_from_ && meter_.latest() >= warmup_) end_warmup();
}

void FrameLedger::follow_to_screen(FrameSample& frame) {
  const auto [flight, missed_deadline] = pacer_.note_present(frame.present);
  if (waiting_ && flight.shown.replaces_last) viewer_.discard(*waiting_);
  record_waiting();

  showing_ = flight.shown;
  showing_.at = std::max(showing_.at, frame.present);  // a real present takes time too
  frame.until_shown = showing_.at - frame.present + display_delay_;
  frame.route = {
      .submitted = flight.submitted, .gpu_began = flight.gpu_began, .gpu_ended = flight.gpu_ended};
  frame.emulated_display = !pacer_.options.direct() || display_delay_ > Duration::zero();
  frame.torn = showing_.tear.has_value();
  frame.missed_deadline = missed_deadline;
}

// As if the input had been read that much earlier, and had then waited within the game.
void FrameLedger::add_input_delay(FrameSample& frame) const {
  if (frame.input_read) *frame.input_read -= input_delay_;
  if (!frame.input_latency) return;
  *frame.input_latency += input_delay_;
  frame.latency_parts.queue += input_delay_;
}

// Holds

void FrameLedger::hold(Time now) {
  hold_ = Hold::now;
  stop_waiting();
  meter_.record_hold(channels_.steps, now);
  channels_.step_spans.drain([this](const Span& span) { meter_.record(span); });
}

void FrameLedger::end_frames(bool waited) {
  if (waited && hold_ != Hold::now) hold_ = Hold::last_frame;
  stop_waiting();
  collect_spans_and_escapes();
}

// The edits that the frame shows are not measured either.
void FrameLedger::leave_out(const FrameSample& frame) {
  if (hold_ == Hold::now) pacer_.restart(frame.present);
  hold_ = hold_ == Hold::now ? Hold::last_frame : Hold::two_frames_ago;
  channels_.frame_spans.drain([](const Span&) {});
  meter_.record_hold(channels_.steps, frame.present);
  collect_spans_and_escapes();
  channels_.adopted_edits.drain([](const AdoptedEdit&) {});
  unseen_edits_.clear();
  on_screen_.reset();
}

// The next frame will not come in the usual time, so the last one is shown.
void FrameLedger::stop_waiting() {
  pacer_.keep_last();
  record_waiting();
}

// To the meter

void FrameLedger::record_waiting() {
  const std::optional<FrameSample> frame = std::exchange(waiting_, {});
  if (!frame) return;
  meter_.record(*frame, channels_.steps);
  record_route(*frame);
  if (!frame->discarded) record_edits(*frame);
}

void FrameLedger::record_edits(const FrameSample& frame) {
  channels_.adopted_edits.drain([this](const AdoptedEdit& edit) { unseen_edits_.push_back(edit); });
  std::erase_if(unseen_edits_, [&](const AdoptedEdit& edit) {
    if (edit.snapshot > frame.snapshot) return false;
    meter_.record(EditSample{frame.present, frame.shown() - edit.requested});
    return true;
  });
}

void FrameLedger::record_route(const FrameSample& frame) {
  const Route& route = frame.route;
  if (route.gpu_ended > route.gpu_began) {
    meter_.record(Span{route.gpu_began, route.gpu_ended,
                       frame.discarded ? Stage::discarded : Stage::gpu, Lane::gpu});
  }
  if (frame.discarded) return;
  if (on_screen_) {
    on_screen_->end = frame.shown();
    meter_.record(*on_screen_);
    on_screen_.reset();
  }
  if (frame.emulated_display)
    on_screen_ = {frame.shown(), {}, frame.torn ? Stage::torn : Stage::shown, Lane::display};
}

void FrameLedger::collect_escapes() {
  channels_.escapes.drain([this](const Escape& escape) { meter_.record(escape); });
}

void FrameLedger::collect_spans_and_escapes() {
  for (SampleRing<Span>* spans : {&channels_.frame_spans, &channels_.step_spans})
    spans->drain([this](const Span& span) { meter_.record(span); });
  collect_escapes();
}

// The warm-up and the end

void FrameLedger::end_warmup() {
  meter_.start_over();
  measured_from_ = meter_.latest();
}

std::optional<Duration> FrameLedger::measured() const {
  return measured_from_ ? std::optional(last_present_ - *measured_from_) : std::nullopt;
}

void FrameLedger::finish() {
  stop_waiting();
  meter_.record(channels_.steps, never);
  meter_.flush();
  collect_spans_and_escapes();
  if (!measured_from_) end_warmup();
}

Summary FrameLedger::sum_up(const Progress& progress, const Census& census) const {
  Summary summary = meter_.sum_up(progress, census);
  summary.lost_samples += channels_.steps.dropped() + channels_.step_spans.dropped();
  return summary;
}

}  // namespace looplab::detail
