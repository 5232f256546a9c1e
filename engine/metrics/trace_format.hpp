// Chrome's trace JSON, which Perfetto opens and Tracy imports.
#pragma once

#include "engine/metrics/file_format.hpp"

namespace looplab {

std::unique_ptr<FileFormat> make_trace();

}  // namespace looplab
