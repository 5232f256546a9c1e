// Pictures as PNG. Any thread.
#pragma once

#include "app/platform/window.hpp"

namespace looplab {

/// The bytes of the file. Throws `write_failed`.
std::string png_of(const Image& image);

}  // namespace looplab
