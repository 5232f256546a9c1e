// What each frame costs the processor. It is measured for `--frames-csv`, and with a captured load
// it decides how much artificial work is left to do.
//
// The sandbox has work of its own: steps, input and drawing. A captured time is all that its frame
// took, so that work counts towards it. The logic runs first, so it is shortened by what the
// sandbox took in the frame before.
#pragma once

#include <atomic>
#include <optional>

#include "engine/load/load_options.hpp"

namespace looplab::detail {

class FrameCosts {
 public:
  // On the main thread.

  /// The frame that is being drawn, if there is a load. A new load starts from its first frame.
  std::optional<CapturedLoad::Frame> to_draw(const LoadOptions& options) const;
  /// While no other thread is at work on a frame: the logic that is left to do in this one.
  std::optional<FrameCost> to_update(const LoadOptions& options) const;
  /// What is left to do of this frame's submission.
  Duration to_submit(const LoadOptions& options) const;

  /// Until the first present there are no steps to go by, so `usual_steps` stands in.
  void expect_steps(Duration usual_steps) { last_steps_ = usual_steps; }
  /// After that frame, which is not measured. Only a pipelined loop goes on to draw its work.
  void start(const LoadOptions& options);
  void note_own_render(Duration time) { own_render_ += time; }
  void note_submission(Duration time) { submission_ += time; }
  /// The picture that is about to be drawn was made by the work noted since the last call.
  void claim_work();
  /// After its present.
  FrameCost end_frame(const LoadOptions& options);

  // On whichever thread does the work.
  void note_logic(Duration time) { logic_ += time.count(); }
  void note_spike(Duration time) { spikes_ += time.count(); }
  void note_steps(Duration time) { steps_ += time.count(); }

 private:
  std::optional<CapturedLoad::Frame> row(const LoadOptions& options, std::size_t ahead) const;

  bool is_running_ = false;
  const CapturedLoad* load_ = nullptr;
  std::size_t frames_drawn_ = 0;  ///< under that load

  std::atomic<Duration::rep> logic_ = 0;
  std::atomic<Duration::rep> spikes_ = 0;
  std::atomic<Duration::rep> steps_ = 0;
  FrameCost claimed_;
  Duration own_render_{};
  Duration submission_{};

  Duration last_steps_{};
  Duration last_own_render_{};
};

}  // namespace looplab::detail
