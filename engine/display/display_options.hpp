// What lies between a frame's submission and the screen. All of it is emulated: it only works out
// when things would happen, and no real GPU or display has a say.
#pragma once

#include "engine/time/time.hpp"

namespace looplab {

enum class SwapchainKind { fifo, mailbox, immediate, vrr };
enum class Pacing { asap, late };

inline constexpr int most_frames_in_flight = 4;

struct DisplayOptions {
  double cap = 0;         ///< frames a second; 0 is uncapped
  double refresh_hz = 0;  ///< 0 is no display: a frame is shown when the GPU has finished it
  SwapchainKind swapchain = SwapchainKind::fifo;
  /// A frame may start only when the one this many before it was shown or discarded.
  int frames_in_flight = 1;
  Pacing pacing = Pacing::asap;
  Duration submission{};  ///< what `Game::draw` is expected to take
  Duration gpu{};         ///< the GPU's time for one frame
  /// A compositor takes each frame where the display would have, and shows it one refresh later.
  bool compositor = false;

  /// If so, there is nothing to emulate, and a frame is shown at its present.
  bool direct() const { return refresh_hz == 0 && gpu == Duration::zero(); }
};

}  // namespace looplab
