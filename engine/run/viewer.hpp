// The frame half of the sandbox: it fetches snapshots, blends them, and has a Display draw them.
// Main thread only.
#pragma once

#include "engine/display/display_pacer.hpp"
#include "engine/loop/handoff/handoff.hpp"
#include "engine/run/channels.hpp"
#include "engine/run/display.hpp"
#include "engine/run/emulated_screen.hpp"
#include "engine/run/interruption.hpp"
#include "engine/run/picture_audit.hpp"
#include "engine/run/threaded_smoothing.hpp"

namespace looplab::detail {

class Viewer {
 public:
  /// It follows `settings` as they change.
  Viewer(const Settings& settings, std::optional<std::int64_t> step_limit, Clock& clock,
         Channels& channels, Handoff& handoff, Interruption& interruption);

  void set_display(Display& display) { display_ = &display; }
  /// It says when frames will be shown.
  void set_pacer(const DisplayPacer& pacer) { pacer_ = &pacer; }
  /// For a new hand-off: shows `world` until that delivers. `threaded` says whether steps will come
  /// from another thread.
  void restart_from(Snapshot world, bool threaded);
  /// At the start of a threaded run: interpolation sets out from that world.
  void smooth_from_start() { smoothing_.start_from(start_); }

  void read_input();
  void acquire();
  /// Takes what the hand-off has, for no frame.
  void skip_snapshots();
  void draw(Time moment);
  void present() { display_->present(); }

  /// Adds what the frame showed to its sample.
  void describe(FrameSample& frame);

  /// The frame that was described last is never shown.
  void discard(FrameSample& last) { audit_.discard(last); }
  /// At the end of a run: the last frame has reached the screen.
  void catch_up() { screen_.clear(); }

  /// What the display was given.
  const Picture& picture() const { return screen_.empty() ? picture_ : screen_.picture(); }
  /// Of the real display, if presents wait for it. Otherwise 0.
  Duration real_refresh_period() const { return display_->refresh_period(); }
  bool has_shown_last_step() const { return last_step_shown_; }

 private:
  void follow_emulated_screen();

  const Settings& settings_;
  std::optional<std::int64_t> step_limit_;
  Clock& clock_;
  Channels& channels_;
  Handoff& handoff_;
  Interruption& interruption_;
  Display* display_ = nullptr;
  const DisplayPacer* pacer_ = nullptr;

  Snapshot start_;
  bool threaded_ = false;
  std::span<const Snapshot> received_;  ///< in this frame
  Picture picture_{&start_};
  ThreadedSmoothing smoothing_;
  PictureAudit audit_;
  EmulatedScreen screen_;  ///< empty unless the display shows it
  Time fetched_{};
  Time moment_{};  ///< that this frame is drawn for
  Time last_present_{};
  bool last_step_shown_ = false;
};

}  // namespace looplab::detail
