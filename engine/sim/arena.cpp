#include "engine/sim/arena.hpp"

namespace looplab {

Arena::Arena(const Scene& scene, std::uint32_t seed) : world(scene), random(seed) {
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const bool dynamic = scene.bodies[i].type == BodyType::dynamic;
    add(scene.bodies[i], {.form = static_cast<std::uint16_t>(i),
                          .look = dynamic ? BodyLook::untouched : BodyLook::scenery});
  }
  census.objects = census.bodies;
}

void Arena::add(const BodySpec& spec, Role role) {
  const BodyId id = world.create(spec);
  if (id.index >= roles_.size()) roles_.resize(id.index + 1);
  roles_[id.index] = role;
  if (spec.type == BodyType::dynamic) ++census.bodies;
}

void Arena::withdraw(BodyId id) {
  if (role(id).look == BodyLook::touched) --census.collided;
  --census.bodies;
  world.destroy(id);
}

void Arena::lose(BodyId id) {
  ++census.escaped;
  --census.bodies;
  world.destroy(id);
}

void Arena::set_bounds(const Bounds& bounds) {
  bounds_ = bounds;
  world.set_walls(bounds);
  constexpr float clearance_m = 0.25F;
  for (const Body& body : world.bodies()) {
    if (!body.dynamic() || bounds.clamp(body.centre, 0) == body.centre) continue;
    const Vec2 shift = bounds.clamp(body.centre, clearance_m) - body.centre;
    world.teleport(body.id, body.pose.position + shift);
  }
}

Geometry geometry_of(const Scene& scene) {
  Geometry geometry;
  for (const BodySpec& body : scene.bodies) geometry.forms.push_back(body.shapes);
  if (scene.crowd) {
    for (const Shape& shape : scene.crowd->shapes) geometry.forms.push_back({shape});
  }
  return geometry;
}

}  // namespace looplab
