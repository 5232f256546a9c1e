// The frame half of the sandbox: it fetches snapshots, blends them, and has a Display draw them.
// Main thread only.
#pragma once

#include "engine/loop/handoff/handoff.hpp"
#include "engine/run/channels.hpp"
#include "engine/run/display.hpp"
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

  const Picture& picture() const { return picture_; }
  bool has_shown_last_step() const { return last_step_shown_; }

 private:
  const Settings& settings_;
  std::optional<std::int64_t> step_limit_;
  Clock& clock_;
  Channels& channels_;
  Handoff& handoff_;
  Interruption& interruption_;
  Display* display_ = nullptr;

  Snapshot start_;
  bool threaded_ = false;
  std::span<const Snapshot> received_;  ///< in this frame
  Picture picture_{&start_};
  ThreadedSmoothing smoothing_;
  PictureAudit audit_;
  Time last_present_{};
  bool last_step_shown_ = false;
};

}  // namespace looplab::detail
