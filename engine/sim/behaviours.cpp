#include "engine/sim/behaviours.hpp"

namespace looplab {
namespace {

/// Where the line from `inside` to `outside` leaves a box of that half size.
Vec2 crossing(Vec2 inside, Vec2 outside, Vec2 half) {
  const auto share = [](float from, float to, float limit) {
    if (std::abs(to) <= limit || from == to) return 1.0F;
    return (std::copysign(limit, to) - from) / (to - from);
  };
  const float t = std::min(share(inside.x, outside.x, half.x), share(inside.y, outside.y, half.y));
  return inside + (outside - inside) * t;
}

}  // namespace

void mark_first_hits(Arena& arena) {
  for (const Contact& contact : arena.world.new_contacts()) {
    for (const BodyId id : {contact.a, contact.b}) {
      BodyLook& look = arena.role(id).look;
      if (look != BodyLook::untouched) continue;
      look = BodyLook::touched;
      ++arena.census.collided;
    }
  }
}

double free_kinetic_energy(const World& world) {
  const BodyId held = world.held();
  double energy = 0;
  for (const Body& body : world.bodies()) {
    if (body.id != held) energy += body.kinetic_energy();
  }
  return energy;
}

void restore_kinetic_energy(World& world, double energy) {
  constexpr double at_rest = 1e-9;  // nothing to scale, or nothing to hold
  const double now = free_kinetic_energy(world);
  if (now > at_rest && energy > at_rest) {
    world.scale_free_velocities(static_cast<float>(std::sqrt(energy / now)));
  }
}

// A body may be thrown through a wall, but should not be pulled through one. So the spring's end
// stays inside, and near enough to the body that it can always brake in time.
void pull_held_body(Arena& arena, Vec2 anchor, Vec2 pointer) {
  constexpr float wall_clearance_m = 0.4F;
  constexpr float longest_lead_m = 2;
  const Body* body = arena.world.find(arena.world.held());
  if (body == nullptr) return;
  const Vec2 from = body->pose.to_world(anchor);
  const Vec2 lead = arena.bounds().clamp(pointer, wall_clearance_m) - from;
  arena.world.pull_towards(from + lead * (longest_lead_m / std::max(length(lead), longest_lead_m)));
}

int count_speed_limited(const World& world, Seconds dt) {
  const float limit = 0.999F * longest_move_m / static_cast<float>(dt.count());
  return static_cast<int>(std::ranges::count_if(world.bodies(), [limit](const Body& body) {
    return dot(body.velocity, body.velocity) >= limit * limit;
  }));
}

void remove_escapees(Arena& arena, Seconds dt, std::vector<Escape>& escapes) {
  const Bounds& bounds = arena.bounds();
  const std::size_t first = escapes.size();
  for (const Body& body : arena.world.bodies()) {
    if (bounds.contains(body.centre) || !body.dynamic()) continue;
    const Vec2 before = body.previous.to_world(body.pose.to_local(body.centre));
    escapes.push_back({.body = body.id,
                       .place = crossing(before, body.centre, bounds.outer_half()),
                       .speed_m_s = length(body.velocity),
                       .step_length = dt,
                       .form = arena.role(body.id).form,
                       .before = body.previous,
                       .after = body.pose});
  }
  for (std::size_t i = first; i < escapes.size(); ++i) arena.lose(escapes[i].body);
}

}  // namespace looplab
