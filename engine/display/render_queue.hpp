// The frames in flight. The GPU takes one at a time, in order, and passes it to the swapchain.
// It reads no clock, and is a small value, so a copy can answer "what if a frame came now?"
//
//   main      | frame 1 | frame 2 | frame 3 |
//   GPU                 | 1    |  | 2    |  | 3    |
//   screen                        | 1       | 2       | 3
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "engine/display/swapchain.hpp"

namespace looplab {

/// One frame's way from its submission to the screen.
struct Flight {
  Time submitted{};
  Time gpu_began{};
  Time gpu_ended{};
  Showing shown;
};

class RenderQueue {
 public:
  Flight submit(Time now, const DisplayOptions& options) {
    const Time gpu_began = std::max(now, gpu_free_);
    gpu_free_ = gpu_began + options.gpu;
    const Showing shown = swapchain_.accept(gpu_free_, options);

    std::ranges::rotate(recent_, recent_.end() - 1);
    Recent& before = recent_[1];
    recent_[0] = {shown.at};
    if (std::exchange(has_frames_, true)) recent_[0].since_last_shown = shown.at - before.left;
    if (shown.replaces_last) {
      recent_[0].since_last_shown = std::exchange(before.since_last_shown, Duration());
      before.left = gpu_free_;
    }
    return {now, gpu_began, gpu_free_, shown};
  }

  /// The last frame will be shown, whatever comes next.
  void keep_last() { swapchain_.keep_last(); }

  /// When the next frame may start.
  Time room_at(const DisplayOptions& options) const { return oldest(options).left; }

  /// The time between two shown frames, of which the later has just made that room. So each such
  /// interval is given for exactly one frame. 0 if that frame was discarded, and none at first.
  std::optional<Duration> shown_interval(const DisplayOptions& options) const {
    return oldest(options).since_last_shown;
  }

 private:
  struct Recent {
    Time left{};  ///< when it was shown or discarded
    std::optional<Duration> since_last_shown;
  };

  const Recent& oldest(const DisplayOptions& options) const {
    return recent_.at(static_cast<std::size_t>(options.frames_in_flight - 1));
  }

  bool has_frames_ = false;
  Time gpu_free_{};
  Swapchain swapchain_;
  std::array<Recent, most_frames_in_flight> recent_{};  ///< newest first
};

}  // namespace looplab
