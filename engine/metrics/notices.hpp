// What changed a run's result without being asked to, in words for the user.
#pragma once

#include <string_view>
#include <vector>

#include "engine/metrics/samples.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

/// One sentence for each limit that took effect, and each of the solver's errors that was large,
/// between `before` and `now`. The one that matters most comes first, and trifles are left out.
std::vector<std::string_view> notices_for(const Progress& now, const Census& census,
                                          const Settings& settings, const Progress& before = {});

}  // namespace looplab
