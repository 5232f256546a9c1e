// Late pacing: a frame starts only just in time for its place on the screen, so that the input it
// reads is fresh. The price is that a frame which takes longer than expected misses that place.
// It reads no clock.
#pragma once

#include <algorithm>
#include <array>

#include "engine/display/render_queue.hpp"

namespace looplab {

class LateStart {
 public:
  static constexpr std::size_t frames_remembered = 60;
  static constexpr std::size_t percentile = 95;
  static constexpr Duration margin = std::chrono::milliseconds(1);

  struct Plan {
    Time start{};
    Time deadline = never;  ///< `never` for a frame that is not held back
  };

  /// `ran_on` is from the last present until the loop asked for this frame, and `work` from this
  /// frame's start to its submission.
  void note_frame(Duration ran_on, Duration work, Duration gpu) {
    ran_on_.at(noted_ % frames_remembered) = ran_on;
    work_.at(noted_ % frames_remembered) = work;
    gpu_.at(noted_++ % frames_remembered) = gpu;
  }

  /// How long a game thread is expected to keep the loop after a present.
  Duration expected_run_on() const { return noted_ > 0 ? expected(ran_on_) : Duration(); }

  Plan plan(Time now, RenderQueue queue, DisplayOptions options) const {
    if (noted_ == 0) return {now};
    // A game cannot know what its next frame will cost, so it goes by the last ones.
    const Duration work = expected(work_);
    options.gpu = expected(gpu_);
    // The deadline is the soonest that a frame could be shown if it started now.
    queue.keep_last();
    const Time soonest = queue.submit(now + work, options).shown.at;
    const Duration lead = work + options.gpu + margin_for(options);
    if (soonest - lead <= now) return {now};
    return {soonest - lead, soonest};
  }

 private:
  using Recent = std::array<Duration, frames_remembered>;

  Duration expected(Recent sorted) const {
    const std::size_t count = std::min(noted_, frames_remembered);
    auto* const rank = sorted.data() + (count * percentile + 99) / 100 - 1;
    std::nth_element(sorted.data(), rank, sorted.data() + count);
    return *rank;
  }

  /// On the fastest displays, a whole millisecond would reach the next refresh.
  static Duration margin_for(const DisplayOptions& options) {
    if (options.refresh_hz == 0) return margin;
    return std::min(margin, from_seconds(0.5 / options.refresh_hz));
  }

  Recent ran_on_{};
  Recent work_{};
  Recent gpu_{};
  std::size_t noted_ = 0;
};

}  // namespace looplab
