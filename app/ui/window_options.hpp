// What the command line can say about the window.
#pragma once

#include <filesystem>

#include "app/platform/window.hpp"

namespace looplab {

struct WindowOptions {
  WindowSize size;
  float ui_scale = 0;  ///< 0 follows the window's size
  std::filesystem::path export_folder = ".";
  std::filesystem::path replay;  ///< a recording to open at the start
};

}  // namespace looplab
