#include "engine/run/frame_ledger.hpp"

namespace looplab::detail {

void FrameLedger::add(const FrameSample& frame, bool must_wait) {
  if (must_wait) {
    waiting_ = frame;
  } else {
    record(frame);
  }
}

void FrameLedger::flush() {
  if (const std::optional<FrameSample> frame = std::exchange(waiting_, {})) record(*frame);
}

void FrameLedger::leave_out() {
  channels_.adopted_edits.drain([](const AdoptedEdit&) {});
  unseen_edits_.clear();
  on_screen_.reset();
}

void FrameLedger::record(const FrameSample& frame) {
  meter_.record(frame, channels_.steps);
  record_spans(frame);
  if (!frame.discarded) record_edits(frame);
}

void FrameLedger::record_edits(const FrameSample& frame) {
  channels_.adopted_edits.drain([this](const AdoptedEdit& edit) { unseen_edits_.push_back(edit); });
  std::erase_if(unseen_edits_, [&](const AdoptedEdit& edit) {
    if (edit.snapshot > frame.snapshot) return false;
    meter_.record(EditSample{frame.present, frame.shown() - edit.requested});
    return true;
  });
}

void FrameLedger::record_spans(const FrameSample& frame) {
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

}  // namespace looplab::detail
