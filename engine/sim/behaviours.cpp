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
  // With detection on an interval, the body may have left several steps ago.
  const Vec2 point = inside + (outside - inside) * std::clamp(t, 0.0F, 1.0F);
  return {std::clamp(point.x, -half.x, half.x), std::clamp(point.y, -half.y, half.y)};
}

}  // namespace

void MarkFirstHits::tick(Arena& arena, Seconds /*dt*/) const {
  for (const Contact& contact : arena.world.new_contacts()) {
    for (const BodyId id : {contact.a, contact.b}) {
      if (arena.world.find(id) == nullptr) continue;  // an earlier tick removed it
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

void NoteEnergy::tick(Arena& arena, Seconds /*dt*/) const {
  energy.joules = energy.on ? free_kinetic_energy(arena.world) : 0;
}

void RestoreEnergy::tick(Arena& arena, Seconds /*dt*/) const {
  constexpr double at_rest = 1e-9;  // nothing to scale, or nothing to hold
  if (!energy.on || energy.joules <= at_rest) return;
  const double now = free_kinetic_energy(arena.world);
  // When a heavy body stops dead, its energy must not all be handed to some speck.
  constexpr double largest_factor = 4;
  if (now > at_rest)
    arena.world.scale_free_velocities(
        static_cast<float>(std::min(std::sqrt(energy.joules / now), largest_factor)));
}

// A body may be thrown through a wall, but should not be pulled through one. So the spring's end
// stays inside, and near enough to the body that it can always brake in time.
void PullHeldBody::tick(Arena& arena, Seconds /*dt*/) const {
  constexpr float wall_clearance_m = 0.4F;
  constexpr float longest_lead_m = 2;
  const Body* body = arena.world.find(arena.world.held());
  if (body == nullptr || !pointer) return;
  const Vec2 from = body->pose.to_world(grab.anchor);
  const Vec2 lead = arena.bounds().clamp(*pointer, wall_clearance_m) - from;
  arena.world.pull_towards(from + lead * (longest_lead_m / std::max(length(lead), longest_lead_m)));
}

int count_speed_limited(const World& world, Seconds dt) {
  const float limit = 0.999F * longest_move_m / static_cast<float>(dt.count());
  return static_cast<int>(std::ranges::count_if(world.bodies(), [limit](const Body& body) {
    return dot(body.velocity, body.velocity) >= limit * limit;
  }));
}

void RemoveEscapees::tick(Arena& arena, Seconds /*dt*/) {
  const Bounds& bounds = arena.bounds();
  const std::size_t first = escapes.size();
  for (const Body& body : arena.world.bodies()) {
    if (bounds.contains(body.centre) || !body.dynamic()) continue;
    const Vec2 before = body.previous.to_world(body.pose.to_local(body.centre));
    escapes.push_back({.body = body.id,
                       .place = crossing(before, body.centre, bounds.outer_half()),
                       .speed_m_s = length(body.velocity),
                       .form = arena.role(body.id).form,
                       .before = body.previous,
                       .after = body.pose});
  }
  for (std::size_t i = first; i < escapes.size(); ++i) arena.lose(escapes[i].body);
}

}  // namespace looplab
