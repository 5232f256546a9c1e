// The loop that some settings make, as a few lines of pseudocode for each thread. It is kept for
// released programs; the window shows the real source.
#pragma once

#include <string>
#include <vector>

#include "engine/settings/settings.hpp"

namespace looplab {

struct Pseudocode {
  std::vector<std::string> frame;  ///< on the main thread
  /// One turn of the simulator thread; in single mode, what `physics()` does within the frame.
  std::vector<std::string> physics;
};

/// At most four lines each.
Pseudocode pseudocode_of(const Settings& settings, bool with_foam);

}  // namespace looplab
