// Which edition of Looplab's own rules a world follows. A recording replays by those that made it.
#pragma once

namespace looplab {

enum class Rules {
  /// Of recordings 1 and 2. Any slow body falls asleep, held energy is kinetic energy alone, and
  /// the ends of a spring or a rope stop 5 mm from each other.
  first,
  /// Of recording 3. A thruster sets the velocity of its own body alone, and a jump takes any level
  /// contact for still ground. Sensors look only between steps, and one that is not dynamic notices
  /// what is joined to it. On Chipmunk a damper is too strong, and a joint that starts out of place
  /// throws its bodies.
  second,
  current,
};

}  // namespace looplab
