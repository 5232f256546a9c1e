// What the sandbox does around each physics step, in every scene. Simulation adds these as ticks.
#pragma once

#include "engine/sim/arena.hpp"

namespace looplab {

/// Of every dynamic body but the one that is held, so that dragging does not heat the rest.
double free_kinetic_energy(const World& world);

/// 0 at the lowest corner of the bounds.
double potential_energy(const Body& body, const Arena& arena);

Motion measure_motion(const Arena& arena, int watched);

/// Takes out the bodies whose motion is no longer finite, before they reach an assert or a file.
/// Says which, if there were any.
std::optional<std::string> remove_non_finite(Arena& arena, const Scene& scene);

/// Counts the bodies that the engine slowed down to its limit; see EngineAbout.
int count_speed_limited(const World& world, Seconds dt);
/// Likewise, for their spin.
int count_spin_limited(const World& world, Seconds dt);

/// One quick pass that is true only if none of the three above would find anything.
bool all_move_within_limits(const World& world, Seconds dt);

/// Holding the energy is two ticks. It is noted afresh before each step, so the held amount follows
/// as bodies come, go or are thrown. What gravity and springs give or take in the step is allowed.
struct HeldEnergy {
  bool on = false;
  double joules = 0;  ///< kinetic
  double spring_joules = 0;
  double gravity_watts = 0;
  Rules rules = Rules::current;
};

struct NoteEnergy {
  void tick(Arena& arena, Seconds dt) const;

  HeldEnergy& energy;
};

struct RestoreEnergy {
  void tick(Arena& arena, Seconds dt) const;

  const HeldEnergy& energy;
};

/// Pulls the held body, by its anchor, towards the pointer.
struct PullHeldBody {
  void tick(Arena& arena, Seconds dt) const;

  Grab grab;
  std::optional<Vec2> pointer;
};

/// Floats each body whose centre is in foam up to the surface. The foam's edges are one-sided, so
/// it passes through them from below.
struct LiftOutOfFoam {
  void tick(Arena& arena, Seconds dt);

  std::vector<BodyId> buried;
  std::uint64_t terrain_seen = 0;
  int runs = 0;
};

/// The contact callback: turns each body green at its first hit with another.
struct MarkFirstHits {
  void tick(Arena& arena, Seconds dt) const;
};

/// Removes each body whose centre has left the bounds, and notes its place and speed.
struct RemoveEscapees {
  void tick(Arena& arena, Seconds dt);

  std::vector<Escape> escapes;
};

}  // namespace looplab
