#include "engine/sim/behaviours.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/wording.hpp"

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

/// The rate at which gravity works on the bodies that are not held.
double gravity_watts(const World& world) {
  const Vec2 gravity = world.gravity();
  if (gravity == Vec2{}) return 0;
  const BodyId held = world.held();
  double watts = 0;
  for (const Body& body : world.bodies()) {
    if (body.id != held) watts += body.mass * dot(gravity, body.velocity);
  }
  return watts;
}

// Gravity's work is taken from the velocities and not from the heights, which the solver also
// changes to part overlaps. It is exact for a free fall.
double kinetic_energy_due(const HeldEnergy& before, const World& world, Seconds dt) {
  if (before.rules == Rules::first) return before.joules;
  const double from_gravity = (before.gravity_watts + gravity_watts(world)) / 2 * dt.count();
  // While a body is held, it may be the hand that stretches a spring.
  const double from_springs = world.held() ? 0 : before.spring_joules - world.spring_energy();
  return std::max(before.joules + from_gravity + from_springs, 0.0);
}

/// What a kilogram has at the origin, in joules.
float potential_at_origin(const Arena& arena) {
  const Vec2 gravity = arena.world.gravity();
  return dot({std::abs(gravity.x), std::abs(gravity.y)}, arena.bounds().size) / 2;
}

struct Limits {
  float m_s;
  float rad_s;
};

/// Just under the engine's, so that a body which was slowed to one is over it.
Limits limits_in(const World& world, Seconds dt) {
  const EngineAbout& engine = about(world.engine());
  const auto seconds = static_cast<float>(dt.count());
  return {0.999F * std::min(engine.longest_move_m / seconds, engine.top_speed_m_s),
          0.999F * engine.longest_turn / seconds};
}

}  // namespace

void MarkFirstHits::tick(Arena& arena, Seconds /*dt*/) const {
  for (const Contact& contact : arena.world.new_contacts()) {
    for (const BodyId id : {contact.a, contact.b}) {
      BodyLook& look = arena.role(id).look;
      if (look != BodyLook::untouched) continue;
      if (arena.world.find(id) == nullptr) continue;  // an earlier tick removed it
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

double potential_energy(const Body& body, const Arena& arena) {
  return body.mass * (potential_at_origin(arena) - dot(arena.world.gravity(), body.centre));
}

Motion measure_motion(const Arena& arena, int watched) {
  Motion motion{.spring_j = arena.world.spring_energy()};
  const Vec2 gravity = arena.world.gravity();
  const float at_origin = potential_at_origin(arena);
  for (const Body& body : arena.world.bodies()) {
    motion.kinetic_j += body.kinetic_energy();
    motion.potential_j += body.mass * (at_origin - dot(gravity, body.centre));
  }
  if (const Body* body = watched != 0 ? arena.find_authored(watched) : nullptr) {
    motion.body = watched;
    motion.position = body->centre;
    motion.speed_m_s = length(body->velocity);
  }
  return motion;
}

std::optional<std::string> remove_non_finite(Arena& arena, const Scene& scene) {
  std::vector<BodyId> broken;
  for (const Body& body : arena.world.bodies()) {
    if (!std::isfinite(body.centre.x + body.centre.y + body.pose.angle + body.kinetic_energy()))
      broken.push_back(body.id);
  }
  if (broken.empty()) return std::nullopt;
  const std::size_t form = arena.role(broken[0]).form;
  const std::string first =
      form < scene.bodies.size() ? fmt::format("body {}", scene.bodies[form].id) : "a body";
  for (const BodyId id : broken) arena.withdraw(id);
  return fmt::format(
      "The motion of {} became infinite, which took out {}. Look for an extreme mass, motor or "
      "spring there.",
      first, count_of(std::ssize(broken), "body", "bodies"));
}

void NoteEnergy::tick(Arena& arena, Seconds /*dt*/) const {
  energy.joules = energy.on ? free_kinetic_energy(arena.world) : 0;
  if (!energy.on) return;
  energy.spring_joules = arena.world.spring_energy();
  energy.gravity_watts = gravity_watts(arena.world);
}

void RestoreEnergy::tick(Arena& arena, Seconds dt) const {
  constexpr double at_rest = 1e-9;  // nothing to scale, or nothing to hold
  if (!energy.on || energy.joules <= at_rest) return;
  const double now = free_kinetic_energy(arena.world);
  // When a heavy body stops dead, its energy must not all be handed to some speck.
  constexpr double largest_factor = 4;
  if (now > at_rest)
    arena.world.scale_free_velocities(static_cast<float>(
        std::min(std::sqrt(kinetic_energy_due(energy, arena.world, dt) / now), largest_factor)));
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

void LiftOutOfFoam::tick(Arena& arena, Seconds dt) {
  constexpr float deepest_m = 1;
  constexpr float least_m_s = 1.5F;
  constexpr float per_metre_m_s = 7;
  const Terrain& terrain = *arena.foam->terrain();
  // Each query misses the cache. Unless the foam has changed, only a body that was put there or has
  // tunnelled can be newly buried, and that can wait a few steps.
  if (std::exchange(terrain_seen, terrain.hash) != terrain.hash || ++runs % 16 == 0) {
    buried.clear();
    for (const Body& body : arena.world.bodies()) buried.push_back(body.id);
  }
  std::erase_if(buried, [&](BodyId id) {
    const Body* body = arena.world.find(id);
    const auto surface = body != nullptr && body->dynamic()
                             ? terrain.height_over(body->centre, deepest_m)
                             : std::nullopt;
    if (!surface) return true;
    // Slower near the surface, so that it is lifted and not thrown.
    const float speed = least_m_s + per_metre_m_s * (*surface - body->centre.y);
    const float fall = std::min(arena.world.gravity().y, 0.0F) * static_cast<float>(dt.count());
    arena.world.accelerate(id, {body->velocity.x * 0.8F, speed - fall}, body->spin * 0.8F);
    return false;
  });
}

int count_speed_limited(const World& world, Seconds dt) {
  const float limit = limits_in(world, dt).m_s;
  return static_cast<int>(std::ranges::count_if(world.bodies(), [limit](const Body& body) {
    return dot(body.velocity, body.velocity) >= limit * limit;
  }));
}

int count_spin_limited(const World& world, Seconds dt) {
  const float limit = limits_in(world, dt).rad_s;
  return static_cast<int>(std::ranges::count_if(
      world.bodies(), [limit](const Body& body) { return std::abs(body.spin) >= limit; }));
}

bool all_move_within_limits(const World& world, Seconds dt) {
  constexpr float surely_finite = 1e6F;  // even in the energy of the heaviest body
  const Limits limits = limits_in(world, dt);
  const float m_s = std::min(limits.m_s, surely_finite);
  const float rad_s = std::min(limits.rad_s, surely_finite);
  return std::ranges::all_of(world.bodies(), [&](const Body& body) {
    return dot(body.velocity, body.velocity) < m_s * m_s && std::abs(body.spin) < rad_s &&
           std::isfinite(body.centre.x + body.centre.y + body.pose.angle);
  });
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
