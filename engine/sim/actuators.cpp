#include "engine/sim/actuators.hpp"

namespace looplab {
namespace {

/// A point of a body, and a direction in which a thruster moves it. Thrusters give impulses by
/// setting velocities, so they work alike on every engine.
struct Nozzle {
  Nozzle(const Body& on, const ThrusterSpec& thruster, float sign)
      : body(on),
        point(on.pose.to_world(thruster.anchor)),
        heading(thruster.heading(on.pose.angle) * sign),
        arm(cross(point - on.centre, heading)) {}

  float speed() const { return dot(body.velocity_at(point), heading); }
  /// The impulse that adds this much to `speed`.
  float impulse_for(float m_s) const { return m_s / (1 / body.mass + arm * arm / body.inertia); }
  void give(World& world, float impulse) const {
    if (!std::isfinite(impulse) || impulse == 0) return;
    world.set_velocity(body.id, body.velocity + heading * (impulse / body.mass),
                       body.spin + arm * impulse / body.inertia);
  }

  const Body& body;
  Vec2 point;
  Vec2 heading;
  float arm;
};

float x_of(const ContactPoint& contact) { return contact.point.x; }

/// Whether something touches the body from below, on a slope of at most 50°. `all` are sorted by x.
bool stands(const Body& body, const BodySpec& spec, Vec2 up, std::span<const ContactPoint> all) {
  constexpr float touching_m = 0.03F;
  constexpr float cos_50_degrees = 0.64F;
  float half = 0;
  for (const Shape& shape : spec.shapes) half = std::max(half, reach(shape) + touching_m);
  const std::span near(std::ranges::lower_bound(all, body.pose.position.x - half, {}, x_of),
                       std::ranges::upper_bound(all, body.pose.position.x + half, {}, x_of));
  return std::ranges::any_of(near, [&](const ContactPoint& contact) {
    const auto touches = [&](const Shape& shape) {
      return distance_outside(shape, body.pose.to_local(contact.point)) < touching_m;
    };
    return dot(body.centre - contact.point, up) > 0 &&
           std::abs(dot(contact.normal, up)) > cos_50_degrees &&
           std::ranges::any_of(spec.shapes, touches);
  });
}

}  // namespace

void Actuators::use(const Scene& scene) {
  motors_.clear();
  thrusted_.clear();
  for (const JointSpec& joint : scene.joints) {
    if (joint.motor && joint.binding.bound()) motors_.push_back({&joint});
  }
  for (const BodySpec& body : scene.bodies) {
    if (!body.thrusters.empty()) thrusted_[body.id] = {&body, {&body}};
  }
  if (thrusted_.empty()) return;
  const BodyIndex places = index_by_id(scene);
  for (const JointSpec& joint : scene.joints) {
    if (!joint.rigid() || joint.base == 0) continue;
    for (const auto& [one, other] : {std::pair(joint.body, joint.base), {joint.base, joint.body}}) {
      if (thrusted_.contains(one)) thrusted_[one].feet.push_back(&scene.bodies[places.at(other)]);
    }
  }
}

void Actuators::tick(Arena& arena, Seconds dt) {
  for (BoundMotor& motor : motors_) run(arena, motor);
  contacts_.reset();
  for (const auto& [id, thrusted] : thrusted_) {
    const Body* body = arena.find_authored(id);
    if (body == nullptr || !body->dynamic()) continue;
    for (const ThrusterSpec& thruster : thrusted.spec->thrusters) {
      if (thruster.kind == ThrusterKind::push) {
        push(arena.world, *body, thruster, dt);
      } else {
        kick(arena, *body, thrusted, thruster);
      }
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

void Actuators::push(World& world, const Body& body, const ThrusterSpec& thruster,
                     Seconds dt) const {
  const std::optional<float> demand = demand_of(thruster.binding);
  if (!demand) return;
  const Nozzle nozzle(body, thruster, *demand < 0 ? -1 : 1);
  const float share = std::abs(*demand);
  const float wanted = nozzle.impulse_for(share * thruster.speed - nozzle.speed());
  const float most = thruster.strength * static_cast<float>(dt.count());
  // Setting a velocity wakes the body, which a brake at rest should not do.
  constexpr float at_rest_m_s = 1e-5F;
  if (share == 0 && std::abs(nozzle.speed()) < at_rest_m_s) return;
  // Only a brake pulls against the way that the body is going.
  nozzle.give(
      world, share == 0 ? std::clamp(wanted, -most, most) : std::clamp(wanted, 0.0F, share * most));
}

void Actuators::kick(Arena& arena, const Body& body, const Thrusted& thrusted,
                     const ThrusterSpec& thruster) {
  World& world = arena.world;
  const int presses =
      controls_.presses_of(thruster.binding.forward) - controls_.presses_of(thruster.binding.back);
  if (presses == 0) return;
  const Nozzle nozzle(body, thruster, presses > 0 ? 1 : -1);
  if (thruster.kind == ThrusterKind::kick) {
    nozzle.give(world, nozzle.impulse_for(thruster.speed * static_cast<float>(std::abs(presses))));
    return;
  }
  if (!contacts_) {
    world.find_contact_points(contacts_.emplace());
    std::erase_if(*contacts_, [](const ContactPoint& each) { return std::isnan(x_of(each)); });
    std::ranges::sort(*contacts_, {}, x_of);
  }
  const float weight = length(world.gravity());
  const Vec2 up = weight > 0 ? world.gravity() * (-1 / weight) : nozzle.heading;
  const auto is_down = [&, contacts = std::span(*contacts_)](const BodySpec* foot) {
    const Body* there = arena.find_authored(foot->id);
    return there != nullptr && there->dynamic() && stands(*there, *foot, up, contacts);
  };
  if (std::ranges::any_of(thrusted.feet, is_down))
    nozzle.give(world, nozzle.impulse_for(std::max(thruster.speed - nozzle.speed(), 0.0F)));
}

}  // namespace looplab
