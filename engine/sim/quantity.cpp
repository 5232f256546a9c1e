#include "engine/sim/quantity.hpp"

#include <limits>

#include "engine/sim/behaviours.hpp"

namespace looplab {
namespace {

template <class Source>
struct Gauge {
  QuantityAbout about;
  double (*read)(const Source&, const Arena&);
};

template <class Source, std::size_t Count>
constexpr auto abouts_of(const std::array<Gauge<Source>, Count>& gauges) {
  std::array<QuantityAbout, Count> abouts{};
  std::ranges::transform(gauges, abouts.begin(), &Gauge<Source>::about);
  return abouts;
}

double momentum_x(const Body& b, const Arena& /*arena*/) { return b.mass * b.velocity.x; }
double momentum_y(const Body& b, const Arena& /*arena*/) { return b.mass * b.velocity.y; }
/// About the world's origin.
double angular_momentum(const Body& b, const Arena& /*arena*/) {
  return b.inertia * b.spin + b.mass * cross(b.centre, b.velocity);
}

template <auto Of>
double summed(const Motion& /*motion*/, const Arena& arena) {
  double sum = 0;
  for (const Body& body : arena.world.bodies()) sum += Of(body, arena);
  return sum;
}

constexpr auto world_gauges = std::to_array<Gauge<Motion>>({
    {{"energy_j", "Energy", "J"}, [](const Motion& m, const Arena&) { return m.total_j(); }},
    {{"kinetic_j", "Kinetic energy", "J"},
     [](const Motion& m, const Arena&) { return m.kinetic_j; }},
    {{"potential_j", "Potential energy", "J"},
     [](const Motion& m, const Arena&) { return m.potential_j; }},
    {{"spring_j", "Spring energy", "J"}, [](const Motion& m, const Arena&) { return m.spring_j; }},
    {{"momentum_x_kg_m_s", "Momentum x", "kg·m/s"}, summed<momentum_x>},
    {{"momentum_y_kg_m_s", "Momentum y", "kg·m/s"}, summed<momentum_y>},
    {{"angular_momentum_kg_m2_s", "Angular momentum", "kg·m²/s"}, summed<angular_momentum>},
    {{"score", "Score", ""},
     [](const Motion&, const Arena& a) { return static_cast<double>(a.census.score); }},
});

constexpr auto body_gauges = std::to_array<Gauge<Body>>({
    {{"x_m", "Position x", "m"}, [](const Body& b, const Arena&) -> double { return b.centre.x; }},
    {{"y_m", "Position y", "m"}, [](const Body& b, const Arena&) -> double { return b.centre.y; }},
    {{"velocity_x_m_s", "Velocity x", "m/s"},
     [](const Body& b, const Arena&) -> double { return b.velocity.x; }},
    {{"velocity_y_m_s", "Velocity y", "m/s"},
     [](const Body& b, const Arena&) -> double { return b.velocity.y; }},
    {{"speed_m_s", "Speed", "m/s"},
     [](const Body& b, const Arena&) -> double { return length(b.velocity); }},
    {{"angle_rad", "Angle", "rad"},
     [](const Body& b, const Arena&) -> double { return b.pose.angle; }},
    {{"spin_rad_s", "Spin", "rad/s"}, [](const Body& b, const Arena&) -> double { return b.spin; }},
    {{"energy_j", "Energy", "J"},
     [](const Body& b, const Arena& a) { return b.kinetic_energy() + potential_energy(b, a); }},
    {{"kinetic_j", "Kinetic energy", "J"},
     [](const Body& b, const Arena&) -> double { return b.kinetic_energy(); }},
    {{"potential_j", "Potential energy", "J"}, potential_energy},
    {{"momentum_x_kg_m_s", "Momentum x", "kg·m/s"}, momentum_x},
    {{"momentum_y_kg_m_s", "Momentum y", "kg·m/s"}, momentum_y},
    {{"angular_momentum_kg_m2_s", "Angular momentum", "kg·m²/s"}, angular_momentum},
});

template <float JointState::* Member>
double of_joint(const JointState& joint, const Arena& /*arena*/) {
  return joint.*Member;
}

constexpr auto joint_gauges = std::to_array<Gauge<JointState>>({
    {{"force_n", "Force", "N"}, of_joint<&JointState::force>},
    {{"torque_n_m", "Torque", "N·m"}, of_joint<&JointState::torque>},
    {{"angle_rad", "Angle", "rad"}, of_joint<&JointState::angle>},
    {{"spin_rad_s", "Spin", "rad/s"}, of_joint<&JointState::spin>},
    {{"length_m", "Length", "m"}, of_joint<&JointState::length>},
    {{"error_m", "Joint error", "m"}, of_joint<&JointState::error>},
});

}  // namespace

std::span<const QuantityAbout> quantities_of(Subject::Kind kind) {
  static constexpr auto of_the_world = abouts_of(world_gauges);
  static constexpr auto of_a_body = abouts_of(body_gauges);
  static constexpr auto of_a_joint = abouts_of(joint_gauges);
  if (kind == Subject::Kind::world) return of_the_world;
  if (kind == Subject::Kind::joint) return of_a_joint;
  return of_a_body;
}

double read_quantity(const Quantity& quantity, const Arena& arena) {
  constexpr double gone = std::numeric_limits<double>::quiet_NaN();
  const auto& [subject, which] = quantity;
  if (subject.kind == Subject::Kind::world)
    return world_gauges.at(which).read(measure_motion(arena, 0), arena);
  if (subject.kind == Subject::Kind::joint) {
    const std::optional<JointState> joint = arena.world.joint_state(subject.id);
    return joint ? joint_gauges.at(which).read(*joint, arena) : gone;
  }
  const Body* body = subject.kind == Subject::Kind::body ? arena.find_authored(subject.id)
                                                         : arena.world.find(subject.loose);
  return body != nullptr ? body_gauges.at(which).read(*body, arena) : gone;
}

}  // namespace looplab
