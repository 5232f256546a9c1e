#include "engine/sim/error_gauge.hpp"

#include <utility>

namespace looplab {
namespace {

constexpr double large_energy_change = 0.05;
constexpr float large_joint_error_m = 0.1F;
constexpr float large_overlap_m = 0.1F;
/// Any impact overlaps for a step or two, by as much as the bodies move in one.
constexpr Seconds lasting_overlap{0.25};

/// In each step. Looking at a body costs about as much as stepping it.
std::size_t bodies_to_look_at(std::size_t all) {
  return all <= 64 ? all : std::max<std::size_t>(8, all / 128);
}

bool adds_energy(const Scene& scene) {
  const auto is_driven = [](const BodySpec& body) {
    return body.type == BodyType::kinematic || !body.thrusters.empty() ||
           (body.sensor && body.sensor->returns);
  };
  return scene.foam || !scene.actors.empty() || std::ranges::any_of(scene.bodies, is_driven) ||
         std::ranges::any_of(scene.joints, [](const JointSpec& joint) {
           return joint.motor && joint.motor->speed != 0;
         });
}

/// A rope that snaps taut, and a joint that hits its limit, do not bounce.
bool takes_energy(const JointSpec& joint) {
  return joint.motor || joint.limits || joint.kind == JointKind::rope ||
         (joint.kind == JointKind::spring && joint.damping > 0);
}

}  // namespace

bool disturbs_energy(const Command& command, const Settings& before) {
  if (const auto* change = std::get_if<Configure>(&command)) {
    const auto of_the_world = [](const Settings& s) {
      return std::tuple(s.objects, s.speed_m_s, s.wall_m, s.hold_energy, s.ccd, s.engine, s.hz,
                        s.policy());
    };
    return of_the_world(change->settings) != of_the_world(before);
  }
  return std::holds_alternative<EditScene>(command) || std::holds_alternative<Grab>(command) ||
         std::holds_alternative<Release>(command);
}

void ErrorGauge::start_stretch(std::uint32_t number, double total_j, const Scene& scene,
                               const Settings& settings) {
  error_.stretch = number;
  error_.start_j = last_j_ = total_j;
  most_kinetic_j_ = 0;
  driven_ = settings.hold_energy || adds_energy(scene);
  damped_ = std::ranges::any_of(scene.joints, takes_energy);
}

SolverError ErrorGauge::measure(const Arena& arena, const Motion& motion, Seconds dt) {
  const World& world = arena.world;
  error_.before_j = std::exchange(last_j_, motion.total_j());
  most_kinetic_j_ = std::max(most_kinetic_j_, motion.kinetic_j);
  // Lifting a body out of the floor also changes its energy, but no shorter step would help that.
  const bool has_moved = most_kinetic_j_ > large_energy_change * error_.start_j;
  const double change = has_moved ? relative_change(error_.start_j, last_j_).value_or(0) : 0;
  const bool left_alone = !driven_ && !world.held() && arena.census.escaped == 0;
  error_.scene_keeps_energy = left_alone && !damped_ && !world.has_had_lossy_contact();
  error_.gains_energy = left_alone && change > large_energy_change;
  error_.loses_energy = error_.scene_keeps_energy && change < -large_energy_change;

  error_.joint_error_m = world.largest_joint_error();
  error_.joint_is_apart = error_.joint_error_m > large_joint_error_m;
  look_for_overlaps(world, dt);
  // Foam is meant to bury what it is sprayed on.
  error_.body_has_sunk = sunken_for_ >= lasting_overlap && !arena.foam;
  return error_;
}

void ErrorGauge::look_for_overlaps(const World& world, Seconds dt) {
  const float sunken_m = world.deepest_overlap(sunken_);
  if (sunken_m <= large_overlap_m) sunken_ = {};
  sunken_for_ = sunken_ ? sunken_for_ + dt : Seconds();

  const std::span<const Body> bodies = world.bodies();
  if (next_body_ >= bodies.size()) {
    last_round_m_ = next_body_ > bodies_to_look_at(bodies.size()) ? this_round_m_ : 0;
    this_round_m_ = 0;
    next_body_ = 0;
  }
  const std::size_t end = std::min(next_body_ + bodies_to_look_at(bodies.size()), bodies.size());
  for (; next_body_ < end; ++next_body_) {
    const Body& body = bodies[next_body_];
    if (!body.dynamic()) continue;
    const float depth_m = world.deepest_overlap(body.id);
    this_round_m_ = std::max(this_round_m_, depth_m);
    if (!sunken_ && depth_m > large_overlap_m) sunken_ = body.id;
  }
  error_.overlap_m = std::max({this_round_m_, last_round_m_, sunken_m});
}

}  // namespace looplab
