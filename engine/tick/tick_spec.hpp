// What a tick function is, and what the scheduler can tell about it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

/// The phases of one step, in the order in which they run. The names are Unreal Engine's.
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

/// All of a tick that can change while running.
struct TickState {
  TickGroup group = TickGroup::pre_physics;
  Duration interval{};  ///< in simulated time; 0 is every step
  bool enabled = true;

  friend bool operator==(const TickState&, const TickState&) = default;
};

struct TickSpec {
  std::string_view name;  ///< ticks of one name are listed, timed and edited together
  TickState state;
  bool can_ever_tick = true;
  /// When a tick with an interval first runs, if not after one interval. It staggers many of them.
  std::optional<Duration> first_after;
};

/// The ticks of one name.
struct TickKind {
  std::string name;
  TickState state;  ///< of the one that was added or changed last
  bool can_ever_tick = true;
  bool needs_world = false;
  std::int64_t count = 0;
  // Totals since the scheduler was made.
  std::int64_t runs = 0;
  Duration time{};
};

/// One group, or NewlySpawned, in the last step.
struct PhaseTiming {
  Time begin{};
  Time end{};
  std::int64_t runs = 0;
  bool on_worker = false;
};

}  // namespace looplab
