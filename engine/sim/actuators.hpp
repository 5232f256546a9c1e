// The tick that works a scene's thrusters and bound motors from the player's input.
// Owned by the thread that steps.
#pragma once

#include "engine/sim/arena.hpp"
#include "engine/sim/controls.hpp"

namespace looplab {

class Actuators {
 public:
  explicit Actuators(const Controls& controls) : controls_(controls) {}

  /// At the start, and after each edit. The scene must last until the next call.
  void use(const Scene& scene);
  bool empty() const { return motors_.empty() && thrusted_.empty(); }

  void tick(Arena& arena, Seconds dt);

 private:
  struct BoundMotor {
    const JointSpec* authored;
    std::optional<JointSpec> in_world;  ///< none before the first step
  };

  struct Thrusted {
    const BodySpec* spec;
    std::vector<const BodySpec*> feet;  ///< itself and what is rigidly joined to it, such as wheels
  };

  /// From 1 to -1, where 0 holds it still. None while it coasts.
  std::optional<float> demand_of(const Binding& binding) const;
  void run(Arena& arena, BoundMotor& motor) const;
  void push(World& world, const Body& body, const ThrusterSpec& thruster, Seconds dt) const;
  void kick(Arena& arena, const Body& body, const Thrusted& thrusted, const ThrusterSpec& thruster);

  const Controls& controls_;
  std::vector<BoundMotor> motors_;
  std::map<int, Thrusted> thrusted_;                   ///< by BodySpec::id
  std::optional<std::vector<ContactPoint>> contacts_;  ///< of this step, once a jump has asked
};

}  // namespace looplab
