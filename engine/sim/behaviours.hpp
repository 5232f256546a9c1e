// What the sandbox does around each physics step. Simulation runs these as ticks.
#pragma once

#include "engine/sim/arena.hpp"

namespace looplab {

/// The contact callback: turns each body green at its first hit with another.
void mark_first_hits(Arena& arena);

/// Of every dynamic body but the one that is held, so that dragging does not heat the rest.
double free_kinetic_energy(const World& world);

/// Rescales velocities so that `free_kinetic_energy` is `energy` again.
void restore_kinetic_energy(World& world, double energy);

/// Pulls the held body, by its `anchor`, towards the pointer.
void pull_held_body(Arena& arena, Vec2 anchor, Vec2 pointer);

/// Counts the bodies that Box2D slowed down to `longest_move_m` a step.
int count_speed_limited(const World& world, Seconds dt);

/// Removes each body whose centre has left the bounds, and appends its place, speed and step
/// length.
void remove_escapees(Arena& arena, Seconds dt, std::vector<Escape>& escapes);

}  // namespace looplab
