// The part of a FrameMeter that adds up. It works out which step each frame shows, which the
// sandbox knows from its snapshots. From there on both go the same way: through PictureAudit, to
// Statistics and FramesCsv. One thread at a time.
#pragma once

#include <deque>

#include "engine/meter/frame_meter.hpp"
#include "engine/meter/frames_csv.hpp"
#include "engine/meter/picture_audit.hpp"
#include "engine/meter/statistics.hpp"

namespace looplab::detail {

class FrameLog {
 public:
  FrameLog(std::string_view basis, bool keeps_csv);

  /// A step that has brought the world to `game_time`. Unless it was `timed`, only its end is
  /// known. Unless it `has_length`, the game time before it is not.
  void add_step(const StepTiming& step, Seconds game_time, bool timed, bool has_length = true);
  std::int64_t steps() const { return steps_; }

  /// `steps_in_reach` is how many steps had been taken when the picture was made, if that is known.
  void add_frame(FrameSample frame, std::optional<std::int64_t> steps_in_reach);
  /// The next frame is not to count.
  void leave_out() { leaving_out_ = true; }

  FrameReport report() const;
  /// The rows that are complete, since the last call. With `to_the_end`, all the rest too.
  std::string take_csv(bool to_the_end);

 private:
  struct KeptStep {
    Stamp stamp;
    Seconds game_time{};
    Seconds length{};
  };
  /// Of one frame. Each is absent while the marks cannot tell.
  struct Stepped {
    std::optional<double> steps;
    std::optional<double> simulated_ms;
  };
  /// What a row has besides the timings.
  struct MoreCells {
    void describe(CsvLine& line, const FrameSample& frame) const;

    std::string_view basis;
    Stepped stepped;
  };

  Pictured picture_of(const FrameSample& frame, std::optional<std::int64_t> steps_in_reach) const;

  std::string_view basis_;
  std::deque<KeptStep> recent_;  ///< by rising game time
  std::int64_t steps_ = 0;
  bool has_timed_steps_ = false;
  bool game_time_moves_ = false;
  Stepped in_this_frame_;
  PerTiming<std::vector<Duration>> step_timings_;  ///< of this frame, until it is known to count
  RateOverFrames step_rate_;
  RateOverFrames simulated_rate_;

  std::int64_t frames_ = 0;
  Time last_present_{};
  bool leaving_out_ = true;  ///< an interval needs two presents, so the first frame has none
  bool left_out_last_ = false;

  PictureAudit audit_;
  Statistics statistics_;
  std::optional<FramesCsv<MoreCells>> csv_;
  std::string rows_;
};

}  // namespace looplab::detail
