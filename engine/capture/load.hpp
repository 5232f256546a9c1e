// A capture as the load of a run, to ask what another loop would do with that game.
#pragma once

#include <memory>

#include "engine/capture/capture.hpp"
#include "engine/settings/captured_load.hpp"

namespace looplab {

/// With the loop that its game seems to have had. Throws `bad_file` if its rows are samples.
std::shared_ptr<const CapturedLoad> load_from(const Capture& capture);

}  // namespace looplab
