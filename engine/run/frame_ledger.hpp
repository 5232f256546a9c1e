// Decides which frames count, and passes them to the meter with all that happened beside them.
// Main thread only.
//
// - A frame counts once it is known whether it is shown. In a mailbox swapchain that depends on the
//   next frame, so its sample waits for that.
// - A frame that was held does not count. Nor does the next, as an interval needs two usual
// presents.
// - The frames of the warm-up reach the files, but not the summary.
#pragma once

#include "engine/metrics/meter.hpp"
#include "engine/run/channels.hpp"
#include "engine/view/viewer.hpp"

namespace looplab::detail {

class FrameLedger {
 public:
  /// `viewer` says what each frame showed, and `pacer` when.
  FrameLedger(const Settings& settings, const Census& census, Duration warmup, Viewer& viewer,
              DisplayPacer& pacer, Channels& channels)
      : meter_(settings, census),
        warmup_(warmup),
        viewer_(viewer),
        pacer_(pacer),
        channels_(channels) {}

  /// At time 0. The world is owed time from `origin`.
  void start(Time origin);
  /// After each frame's input.
  void set_conditions(const Settings& settings, bool paused);
  /// After each present.
  void add(FrameSample& frame, const ViewOptions& view);

  /// The frame under way cannot go on; see Runner::hold.
  void hold(Time now);
  bool holding() const { return hold_ == Hold::now; }
  /// No frame will come for a while. If the last has `waited` for a step, it counts as held.
  void end_frames(bool waited);
  void collect_escapes();
  /// Once the simulator has stopped for good: takes the last samples.
  void finish();
  Summary sum_up(const Progress& progress, const Census& census) const;

  /// The time from the end of the warm-up to the last present; none during the warm-up.
  std::optional<Duration> measured() const;
  Time last_present() const { return last_present_; }
  /// When and how the last frame reaches the screen, unless the next one replaces it.
  const Showing& showing() const { return showing_; }
  Meter& meter() { return meter_; }

 private:
  /// Which frame was held: this one, the last, or the one before that.
  enum class Hold { none, now, last_frame, two_frames_ago };

  void follow_to_screen(FrameSample& frame);
  void add_input_delay(FrameSample& frame) const;
  void leave_out(const FrameSample& frame);
  void stop_waiting();
  void record_waiting();
  void record_edits(const FrameSample& frame);
  void record_route(const FrameSample& frame);
  void collect_spans_and_escapes();
  void end_warmup();

  Meter meter_;
  Duration warmup_;
  Viewer& viewer_;
  DisplayPacer& pacer_;
  Channels& channels_;

  Hold hold_ = Hold::none;
  bool paused_ = false;                ///< when this frame read its input
  std::optional<Time> measured_from_;  ///< none until the warm-up is over
  // Of a captured load.
  Duration input_delay_{};
  Duration display_delay_{};
  Time last_present_{};
  Showing showing_;
  std::optional<FrameSample> waiting_;
  std::vector<AdoptedEdit> unseen_edits_;
  std::optional<Span> on_screen_;  ///< it ends when the next frame is shown
};

}  // namespace looplab::detail
