// The tick that works a scene's thrusters and bound motors from the player's input.
// Owned by the thread that steps.
#pragma once

#include "engine/sim/arena.hpp"
#include "engine/sim/assembly.hpp"
#include "engine/sim/controls.hpp"

namespace looplab {

class Actuators {
 public:
  explicit Actuators(const Controls& controls) : controls_(controls) {}

  /// At the start, and after each edit. The scene must last until the next call.
  void use(const Scene& scene);
  bool empty() const { return motors_.empty() && thrusted_.empty(); }

  void tick(Arena& arena, Seconds dt);
  /// Adds what the thrusters did to that body in the last step to its World::forces_on.
  void add_forces(BodyId body, std::vector<Force>& forces) const;

 private:
  struct BoundMotor {
    const JointSpec* authored;
    std::optional<JointSpec> in_world;  ///< none before the first step
  };

  /// From 1 to -1, where 0 holds it still. None while it coasts.
  std::optional<float> demand_of(const Binding& binding) const;
  void run(Arena& arena, BoundMotor& motor) const;
  void push(World& world, const Body& body, const ThrusterSpec& thruster, Seconds dt);
  void kick(Arena& arena, const Body& body, const ThrusterSpec& thruster, Seconds dt);

  const Controls& controls_;
  const Scene* scene_ = nullptr;
  std::vector<BoundMotor> motors_;
  std::map<int, const BodySpec*> thrusted_;  ///< by BodySpec::id
  std::vector<Assembly::Push> pushes_;       ///< of the last step
};

}  // namespace looplab
