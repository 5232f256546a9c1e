// Screenshots as PNG. Any thread.
#pragma once

#include "app/platform/window.hpp"
#include "engine/core/output_file.hpp"

namespace looplab {

/// Throws `write_failed`.
void write_png(const Image& image, OutputFile& file);

}  // namespace looplab
