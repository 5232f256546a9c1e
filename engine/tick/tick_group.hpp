// The phases of one step, in the order in which they run. The names are Unreal Engine's.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace looplab {

enum class TickGroup : std::uint8_t {
  pre_physics,
  start_physics,
  during_physics,  ///< beside the physics step, and so without the world
  end_physics,
  post_physics,
  post_update_work,
  last_demotable,
};

inline constexpr std::array<std::string_view, 7> tick_group_names{
    "PrePhysics",  "StartPhysics",   "DuringPhysics", "EndPhysics",
    "PostPhysics", "PostUpdateWork", "LastDemotable"};
inline constexpr std::size_t tick_group_count = tick_group_names.size();

/// After the groups, ticks that were added during the step run as NewlySpawned.
inline constexpr std::size_t newly_spawned = tick_group_count;

/// Of a group, or of `newly_spawned`.
constexpr std::string_view phase_name(std::size_t phase) {
  return phase < tick_group_count ? tick_group_names[phase] : "NewlySpawned";
}

}  // namespace looplab
