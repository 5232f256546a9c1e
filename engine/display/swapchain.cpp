#include "engine/display/swapchain.hpp"

#include <algorithm>

namespace looplab {

Showing Swapchain::accept(Time finished, const DisplayOptions& options) {
  last_ = place(finished, options);
  return last_;
}

Showing Swapchain::place(Time finished, const DisplayOptions& options) {
  // Frames stay in order, even if the options change while some are waiting.
  const Time at_once = std::max(finished, last_.at);
  if (options.refresh_hz == 0) return {at_once};
  refreshes_.set_rate(options.refresh_hz);
  const Duration period = to_duration(refreshes_.period());

  switch (options.swapchain) {
    case SwapchainKind::fifo:
      break;
    case SwapchainKind::mailbox:
      if (last_.replaceable && finished <= last_.at)
        return {.at = last_.at, .replaces_last = true, .replaceable = true};
      return {.at = first_free_refresh(finished), .replaceable = true};
    case SwapchainKind::immediate:
      refreshes_.take_due(at_once);
      return {.at = at_once, .tear = Showing::Tear{refreshes_.last_beat(), period}};
    case SwapchainKind::vrr:
      return {std::max(finished, last_.at + period)};
  }
  return {first_free_refresh(finished)};
}

// A frame that misses a refresh waits for the whole of the next, so 17 ms of work halves 60 FPS.
Time Swapchain::first_free_refresh(Time from) {
  refreshes_.take_due(std::max(from - Duration(1), last_.at));
  refreshes_.take(1);
  return refreshes_.last_beat();
}

}  // namespace looplab
