// While it lives, OpenGL draws into an image and not into the window. Main thread only.
#pragma once

#include "app/platform/window.hpp"

namespace looplab {

class OffScreen {
 public:
  OffScreen(int width, int height);
  OffScreen(const OffScreen&) = delete;
  OffScreen& operator=(const OffScreen&) = delete;
  ~OffScreen();

 private:
  unsigned target_ = 0;
  unsigned pixels_ = 0;
};

/// What has been drawn into the window, or into an OffScreen if there is one.
Image read_drawn_pixels(int width, int height);

}  // namespace looplab
