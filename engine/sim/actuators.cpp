#include "engine/sim/actuators.hpp"

#include <set>

#include "engine/sim/arena.hpp"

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

/// How fast the ground under `figure` moves along the unit vector `heading`; the fastest, if it
/// stands on several things. None if it stands on nothing. `scene` is the arena's.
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

/// Under Rules::second: whether any level contact lies on the lower half of the body, or of one
/// that is rigidly joined to it.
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

Assembly moved_by(const World& world, const Body& body, ThrusterKind kind) {
  using Extent = Assembly::Extent;
  if (world.rules() != Rules::current) return {world, body, Extent::body};
  if (kind == ThrusterKind::jump) return {world, body, Extent::all_parts};
  if (kind == ThrusterKind::kick) return {world, body, Extent::fixed_parts};
  // A push acts in every step, so its cost is kept low. The joints pass its force on to the rest.
  constexpr std::size_t most_pushed = 32;
  return {world, body, Extent::fixed_parts, most_pushed};
}

/// A point of a body, a direction in which a thruster moves it, and all that moves with it.
struct Nozzle {
  Nozzle(const World& world, const Body& on, const ThrusterSpec& thruster, float sign)
      : body(on),
        assembly(moved_by(world, on, thruster.kind)),
        point(on.pose.to_world(thruster.anchor)),
        heading(thruster.heading(on.pose.angle) * sign) {}

  float speed() const { return dot(body.velocity_at(point), heading); }
  /// The impulse that adds this much to `speed`.
  float impulse_for(float m_s) const { return assembly.impulse_for(point, heading, m_s); }
  void give(World& world, float impulse, Seconds dt, std::vector<Assembly::Push>& pushes) const {
    assembly.give(world, point, heading, impulse);
    assembly.explain(point, heading * (impulse / static_cast<float>(dt.count())), pushes);
  }

  const Body& body;
  Assembly assembly;
  Vec2 point;
  Vec2 heading;
};

/// 0 in the air.
float impulse_of_jump(const Arena& arena, const Scene& scene, const Nozzle& nozzle, float m_s) {
  if (arena.world.rules() == Rules::current) {
    const auto ground_m_s = speed_of_footing(arena, scene, nozzle.assembly, nozzle.heading);
    if (!ground_m_s) return 0;
    m_s += *ground_m_s;
  } else if (!stands_by_second_rules(arena, scene, nozzle.body, nozzle.heading)) {
    return 0;
  }
  return nozzle.impulse_for(std::max(m_s - nozzle.speed(), 0.0F));
}

}  // namespace

void Actuators::use(const Scene& scene) {
  scene_ = &scene;
  motors_.clear();
  thrusted_.clear();
  pushes_.clear();
  for (const JointSpec& joint : scene.joints) {
    if (joint.motor && joint.binding.bound()) motors_.push_back({&joint});
  }
  for (const BodySpec& body : scene.bodies) {
    if (!body.thrusters.empty()) thrusted_[body.id] = &body;
  }
}

void Actuators::tick(Arena& arena, Seconds dt) {
  pushes_.clear();
  for (BoundMotor& motor : motors_) run(arena, motor);
  for (const auto& [id, spec] : thrusted_) {
    const Body* body = arena.find_authored(id);
    if (body == nullptr || !body->dynamic()) continue;
    for (const ThrusterSpec& thruster : spec->thrusters) {
      if (thruster.kind == ThrusterKind::push) {
        push(arena.world, *body, thruster, dt);
      } else {
        kick(arena, *body, thruster, dt);
      }
    }
  }
}

void Actuators::add_forces(BodyId body, std::vector<Force>& forces) const {
  for (const auto& [pushed, force] : pushes_) {
    if (pushed != body) continue;
    if (force.kind == ForceKind::thruster) {
      forces.push_back(force);
    } else if (const auto same = std::ranges::find(forces, force.joint, &Force::joint);
               same != forces.end()) {
      same->newtons = same->newtons + force.newtons;
    }
  }
}

std::optional<float> Actuators::demand_of(const Binding& binding) const {
  if (!binding.bound()) return 1;
  if (const float drive = controls_.drive(binding); drive != 0) return drive;
  if (binding.released == WhenReleased::coast) return std::nullopt;
  return binding.released == WhenReleased::brake ? 0 : -1;
}

void Actuators::run(Arena& arena, BoundMotor& motor) const {
  JointSpec joint = *motor.authored;
  if (const auto demand = demand_of(joint.binding); demand && joint.motor) {
    joint.motor->speed *= *demand;
  } else {
    joint.motor.reset();
  }
  if (motor.in_world == joint) return;
  arena.join(motor.in_world.emplace(joint));
}

void Actuators::push(World& world, const Body& body, const ThrusterSpec& thruster, Seconds dt) {
  const std::optional<float> demand = demand_of(thruster.binding);
  if (!demand) return;
  const Nozzle nozzle(world, body, thruster, *demand < 0 ? -1 : 1);
  const float share = std::abs(*demand);
  const float wanted = nozzle.impulse_for(share * thruster.speed - nozzle.speed());
  const float most = thruster.strength * static_cast<float>(dt.count());
  // An impulse wakes the body, which a brake at rest should not do.
  constexpr float at_rest_m_s = 1e-5F;
  if (share == 0 && std::abs(nozzle.speed()) < at_rest_m_s) return;
  // Only a brake pulls against the way that the body is going.
  nozzle.give(world,
              share == 0 ? std::clamp(wanted, -most, most) : std::clamp(wanted, 0.0F, share * most),
              dt, pushes_);
}

void Actuators::kick(Arena& arena, const Body& body, const ThrusterSpec& thruster, Seconds dt) {
  const int presses =
      controls_.presses_of(thruster.binding.forward) - controls_.presses_of(thruster.binding.back);
  if (presses == 0) return;
  const Nozzle nozzle(arena.world, body, thruster, presses > 0 ? 1 : -1);
  const float impulse =
      thruster.kind == ThrusterKind::jump
          ? impulse_of_jump(arena, *scene_, nozzle, thruster.speed)
          : nozzle.impulse_for(thruster.speed * static_cast<float>(std::abs(presses)));
  nozzle.give(arena.world, impulse, dt, pushes_);
}

}  // namespace looplab
