// Which edition of Looplab's own rules a world follows. A recording replays by those that made it.
#pragma once

namespace looplab {

enum class Rules {
  /// Of recordings 1 and 2. Any slow body falls asleep, held energy is kinetic energy alone, and
  /// the ends of a spring or a rope stop 5 mm from each other.
  first,
  current,
};

}  // namespace looplab
