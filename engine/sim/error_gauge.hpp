// Measures how wrong the solver is, after each step. docs/accuracy.md defines the figures.
// Owned by the thread that steps.
#pragma once

#include "engine/sim/arena.hpp"

namespace looplab {

/// Whether the world's energy after it cannot be compared with that before, or would mix the errors
/// of two engines or two kinds of step.
bool disturbs_energy(const Command& command, const Settings& before);

class ErrorGauge {
 public:
  /// Before a step.
  void start_stretch(std::uint32_t number, double total_j, const Scene& scene,
                     const Settings& settings);

  SolverError measure(const Arena& arena, const Motion& motion, Seconds dt);

 private:
  void look_for_overlaps(const World& world, Seconds dt);

  SolverError error_;
  double last_j_ = 0;
  double most_kinetic_j_ = 0;  ///< in this stretch
  bool driven_ = false;        ///< something in the scene may add energy
  bool damped_ = false;        ///< something besides contacts may take it

  // The bodies take turns to be looked at, in rounds.
  std::size_t next_body_ = 0;
  float this_round_m_ = 0;
  float last_round_m_ = 0;

  // One that is deep in another is looked at in every step, to see whether it stays there.
  BodyId sunken_;
  Seconds sunken_for_{};
};

}  // namespace looplab
