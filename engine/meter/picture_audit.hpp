// Compares what each frame shows with what the frames before it showed. One thread at a time.
#pragma once

#include "engine/loop/stamp.hpp"
#include "engine/meter/samples.hpp"

namespace looplab {

/// What one frame shows.
struct Pictured {
  Stamp stamp;                      ///< of the newest step that it holds
  std::optional<Seconds> depicted;  ///< the game time
  std::optional<Time> moment;       ///< when the world was like that
  /// With no smoothing, the time between two steps. A picture that is younger is not held back.
  Duration prompt_within = Duration::min();
};

class PictureAudit {
 public:
  /// Before `assess`: each snapshot that the hand-off delivered for the frame, in order.
  void note_received(const Stamp& stamp);
  /// Fills in the frame's snapshot number, age, lag, animation error, input latency and counts.
  void assess(const Pictured& picture, FrameSample& frame);
  /// The frame that was assessed last never reaches the screen, so the next is compared with the
  /// one before it.
  void discard(FrameSample& last);

 private:
  /// Of the last frame that was shown.
  struct OnScreen {
    std::optional<Seconds> depicted = Seconds();
    Time input_read = Time::min();
    Duration age{};  ///< at the last present; negative if it was still on its way
  };

  std::int64_t newest_ = 0;
  int skipped_ = 0;  ///< since the last frame
  std::int64_t drawn_ = 0;
  OnScreen screen_;
  OnScreen screen_if_discarded_;
  Seconds at_rest_{};    ///< what was depicted at the start, or in the last pause
  bool moving_ = false;  ///< whether a picture has moved on from there
  bool paused_ = false;
};

}  // namespace looplab
