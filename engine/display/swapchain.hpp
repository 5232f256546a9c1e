// Decides when each frame that the GPU has finished goes on the screen. It reads no clock.
//
//   fifo        The frame waits its turn, one for each refresh. This is ordinary vsync.
//   mailbox     It replaces any frame that is waiting, and the newest is shown at the refresh.
//   immediate   It is shown at once, part of the way through a refresh, so the picture tears.
//   vrr         The display waits for it: at once, but no sooner than one period after the last.
#pragma once

#include <optional>

#include "engine/display/display_options.hpp"
#include "engine/time/pacer.hpp"

namespace looplab {

/// How one frame gets on the screen.
struct Showing {
  Time at{};
  bool replaces_last = false;  ///< so the frame before it is discarded
  bool replaceable = false;    ///< the next frame may yet do that to this one

  /// Where in a refresh a frame came.
  struct Tear {
    Time refresh_began{};
    Duration period{};
  };
  std::optional<Tear> tear;
};

class Swapchain {
 public:
  /// Takes frames in order. The display refreshed at time 0, and showed a frame.
  Showing accept(Time finished, const DisplayOptions& options);
  /// The last frame will be shown, whatever comes next.
  void keep_last() { last_.replaceable = false; }

 private:
  Showing place(Time finished, const DisplayOptions& options);
  Time first_free_refresh(Time from);

  Pacer refreshes_{{}, 1};
  Showing last_;
};

}  // namespace looplab
