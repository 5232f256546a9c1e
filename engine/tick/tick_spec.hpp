// What a tick function is, and what the scheduler can tell about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/tick/tick_group.hpp"
#include "engine/time/time.hpp"

namespace looplab {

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
