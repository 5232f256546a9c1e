// What the page's thread has found out about the canvas, for the window's thread.
#pragma once

#include <atomic>
#include <cstdint>

namespace looplab {

class Window;

struct Screen {
  // In device pixels.
  std::atomic<int> width = 0;
  std::atomic<int> height = 0;
  std::atomic<float> density = 1;  ///< device pixels in a CSS pixel, which includes the zoom
  std::atomic<double> refresh_hz = 60;
  std::atomic<bool> hidden = false;
  std::atomic<std::uint32_t> frames = 0;  ///< from which the page sees that the window is alive

  // Only for the window's thread.
  Window* window = nullptr;
  bool vsync = false;
};

/// A page has one, and reaches it through plain functions.
Screen& screen();

/// Between two frames: gives the canvas its new size, if it has one.
void follow_screen();

}  // namespace looplab
