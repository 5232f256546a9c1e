// Passes each frame's sample to the meter, once it is known whether the frame is shown. In a
// mailbox swapchain that depends on the next frame, so the sample waits for it. Main thread only.
#pragma once

#include <optional>
#include <vector>

#include "engine/metrics/meter.hpp"
#include "engine/run/channels.hpp"

namespace looplab::detail {

class FrameLedger {
 public:
  FrameLedger(Meter& meter, Channels& channels) : meter_(meter), channels_(channels) {}

  /// Any sample that was waiting must have been flushed.
  void add(const FrameSample& frame, bool must_wait);
  /// Null if none is.
  FrameSample* waiting() { return waiting_ ? &*waiting_ : nullptr; }
  /// Passes on the sample that is waiting, as it is now.
  void flush();
  /// For a frame that is not measured: neither are the edits that it shows.
  void leave_out();

 private:
  void record(const FrameSample& frame);
  void record_edits(const FrameSample& frame);
  void record_spans(const FrameSample& frame);

  Meter& meter_;
  Channels& channels_;
  std::optional<FrameSample> waiting_;
  std::vector<AdoptedEdit> unseen_edits_;
  std::optional<Span> on_screen_;  ///< it ends when the next frame is shown
};

}  // namespace looplab::detail
