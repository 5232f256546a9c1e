// The phases of one step, in the order in which they run. The names are Unreal Engine's.
#pragma once

#include <cstddef>

namespace looplab {

enum class TickGroup {
  pre_physics,
  start_physics,
  during_physics,
  end_physics,
  post_physics,
  post_update_work,
  last_demotable,
};
inline constexpr std::size_t tick_group_count = 7;

}  // namespace looplab
