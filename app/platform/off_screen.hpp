// Images: drawing into one and not into the window, and writing one as PNG.
#pragma once

#include "app/platform/window.hpp"

namespace looplab {

/// While it lives, OpenGL draws into an image and not into the window. Main thread only.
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

/// Pictures as PNG. Any thread.
/// The bytes of the file. Throws `write_failed`.
std::string png_of(const Image& image);

}  // namespace looplab
