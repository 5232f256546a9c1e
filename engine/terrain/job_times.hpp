// Where the time of a foam job goes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/time/time.hpp"

namespace looplab {

enum class FoamPhase : std::uint8_t { paint, smooth, edges, normals, convert };
inline constexpr std::array<std::string_view, 5> foam_phase_names{"amount, team", "smoothing",
                                                                  "edges", "normals", "outlines"};

template <class T>
using PerFoamPhase = std::array<T, foam_phase_names.size()>;

struct JobTimes {
  PerFoamPhase<Duration> phases{};  ///< each up to its barrier
  Duration whole{};
};

}  // namespace looplab
