#include "engine/sim/footing.hpp"

#include <set>

namespace looplab {
namespace {

/// The steepest slope that can be stood on.
constexpr float cos_50_degrees = 0.64F;
/// A contact or a push that points up by less than this carries no weight.
constexpr float slightly_up = 0.1F;

/// Without gravity, the ground is whatever lies behind the jump.
Vec2 up_for(const World& world, Vec2 heading) {
  const float weight = length(world.gravity());
  return weight > 0 ? world.gravity() * (-1 / weight) : heading;
}

bool can_fly(const Arena& arena, const Scene& scene, const Body& body, Vec2 up) {
  const std::size_t form = arena.role(body.id).form;
  return form < scene.bodies.size() &&
         std::ranges::any_of(
             scene.bodies[form].thrusters,
             [&](const ThrusterSpec& thruster) {
               return thruster.kind == ThrusterKind::push &&
                      dot(thruster.heading(body.pose.angle), up) > slightly_up;
             });
}

/// Whether contacts and joints lead from `id` to something that does not fall, and not by way of
/// the bodies in `passed`. So a figure's cargo is not held up, and nor is what falls with it.
bool is_held_up(const Arena& arena, const Scene& scene, BodyId id, Vec2 up,
                std::set<const Body*> passed) {
  const World& world = arena.world;
  for (std::vector<BodyId> open{id}; !open.empty();) {
    const Body* body = world.find(open.back());
    open.pop_back();
    if (body == nullptr || !body->dynamic()) return true;
    if (!passed.insert(body).second) continue;
    if (world.gravity() == Vec2{} || can_fly(arena, scene, *body, up)) return true;
    for (const Tie& tie : world.ties_of(body->id)) open.push_back(tie.other);
    for (const Touch& touch : world.touches_of(body->id)) {
      if (dot(touch.normal, up) > slightly_up) open.push_back(touch.other);
    }
  }
  return false;
}

}  // namespace

std::optional<float> speed_of_footing(const Arena& arena, const Scene& scene,
                                      const Assembly& figure, Vec2 heading) {
  const Vec2 up = up_for(arena.world, heading);
  std::set<const Body*> parts;
  for (const Assembly::Part& part : figure.parts()) parts.insert(part.body);

  std::optional<float> fastest;
  for (const Assembly::Part& part : figure.parts()) {
    for (const Touch& touch : arena.world.touches_of(part.body->id)) {
      const bool is_under =
          dot(touch.normal, up) > cos_50_degrees && dot(part.body->centre - touch.point, up) > 0;
      if (!is_under) continue;
      const float speed = dot(arena.velocity_at(touch.other, touch.point), heading);
      if ((!fastest || speed > *fastest) && is_held_up(arena, scene, touch.other, up, parts))
        fastest = speed;
    }
  }
  return fastest;
}

bool stands_by_second_rules(const Arena& arena, const Scene& scene, const Body& body,
                            Vec2 heading) {
  constexpr float touching_m = 0.03F;
  const World& world = arena.world;
  const Vec2 up = up_for(world, heading);
  std::vector<ContactPoint> contacts;
  world.find_contact_points(contacts);

  const auto stands = [&](const Body* foot) {
    if (foot == nullptr || !foot->dynamic()) return false;
    return std::ranges::any_of(contacts, [&](const ContactPoint& contact) {
      const auto touches = [&](const Shape& shape) {
        return distance_outside(shape, foot->pose.to_local(contact.point)) < touching_m;
      };
      const std::vector<Shape>& shapes = scene.bodies[arena.role(foot->id).form].shapes;
      const auto is_near = [&](const Shape& shape) {
        const float half = reach(shape) + touching_m;
        return contact.point.x >= foot->pose.position.x - half &&
               contact.point.x <= foot->pose.position.x + half;
      };
      return dot(foot->centre - contact.point, up) > 0 &&
             std::abs(dot(contact.normal, up)) > cos_50_degrees &&
             std::ranges::any_of(shapes, is_near) && std::ranges::any_of(shapes, touches);
    });
  };
  return stands(&body) || std::ranges::any_of(world.ties_of(body.id), [&](const Tie& tie) {
           return tie.rigid && stands(world.find(tie.other));
         });
}

}  // namespace looplab
