// The raw measurements that only the sandbox has. Like those of any game, they are small plain
// values. Times count from the run's first present.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/core/body_id.hpp"
#include "engine/core/vec2.hpp"
#include "engine/meter/samples.hpp"
#include "engine/physics/engines.hpp"
#include "engine/terrain/job_times.hpp"
#include "engine/time/time.hpp"

namespace looplab {

/// Counts of one world. A reset starts them again.
struct Census {
  int objects = 0;  ///< dynamic bodies asked for: the scene's own and its crowd
  int bodies = 0;   ///< dynamic bodies still in the world
  int escaped = 0;
  int collided = 0;
  int speed_limited = 0;  ///< bodies that the engine slowed down in the last step
  int spin_limited = 0;   ///< and whose spin it slowed down
  int unbounced = 0;  ///< impacts in it that were too slow to bounce; see World::unbounced_impacts
  std::int64_t score = 0;
};

/// Totals of the whole run, across resets.
struct Progress {
  std::int64_t steps = 0;
  Duration simulated{};
  Duration dropped{};
  std::int64_t speed_limited_steps = 0;
  std::int64_t spin_limited_steps = 0;
  std::int64_t unbounced_steps = 0;
  std::int64_t capped_turns = 0;  ///< in which `max-delta`, `max-steps` or `clamp` dropped time
  // Steps after which one of the solver's errors was large.
  std::int64_t energy_gained_steps = 0;
  std::int64_t energy_lost_steps = 0;
  std::int64_t joint_apart_steps = 0;
  std::int64_t body_sunk_steps = 0;
  // The player's presses, and those that no step or several steps acted on.
  std::int64_t presses = 0;
  std::int64_t lost_presses = 0;
  std::int64_t doubled_presses = 0;
  Duration drift{};  ///< simulated time, less the time that it stands for; negative if it is behind
  Time reached{};    ///< the moment that the last step stands for
};

/// The world's energy after a step, and the body that the `watch` setting names.
struct Motion {
  double kinetic_j = 0;
  double potential_j = 0;  ///< 0 at the lowest corner of the bounds
  double spring_j = 0;
  int body = 0;   ///< 0 if none is watched, or it is gone
  Vec2 position;  ///< of its centre of mass
  float speed_m_s = 0;

  double total_j() const { return kinetic_j + potential_j + spring_j; }
};

/// `to` over `from`, less 1. None if `from` is 0.
inline std::optional<double> relative_change(double from, double to) {
  return from != 0 ? std::optional(to / from - 1) : std::nullopt;
}

/// How wrong the solver is after a step. Energy is compared only within a stretch, which lasts
/// until the user changes the world or how it is stepped.
struct SolverError {
  std::uint32_t stretch = 0;  ///< counts them, from 1
  double start_j = 0;         ///< the total energy at its start
  double before_j = 0;        ///< and before this step
  float joint_error_m = 0;
  float overlap_m = 0;
  bool scene_keeps_energy = true;  ///< so any change in it is the solver's

  // What is large, and has no other cause in the scene.
  bool gains_energy = false;
  bool loses_energy = false;
  bool joint_is_apart = false;
  bool body_has_sunk = false;
};

/// The quantities that were asked for with `Runner::watch`, after a step.
struct QuantityReadings {
  static constexpr std::size_t most = 6;

  std::uint32_t request = 0;  ///< what `watch` returned
  std::uint32_t epoch = 0;    ///< counts resets
  Seconds age{};              ///< simulated, since the last reset
  std::array<double, most> values{};
};

/// A step's timing, and what it did to the sandbox's world.
struct StepSample : StepTiming {
  Duration ticks{};
  Progress progress;
  Census census;
  std::optional<Duration> terrain;  ///< the foam's work on this thread, if there was any
  std::optional<JobTimes> job;      ///< of the foam job that it adopted
  Motion motion;
  SolverError error;
  EngineKind engine = EngineKind::box2d;
  QuantityReadings quantities;

  /// Since the start of its stretch.
  std::optional<double> energy_change() const {
    return relative_change(error.start_j, motion.total_j());
  }
};

/// The solver's errors over some steps. docs/accuracy.md defines each figure.
class Accuracy {
 public:
  void add(const StepSample& step) {
    if (step.error.stretch != stretch_) start_j_ = step.error.before_j;
    stretch_ = step.error.stretch;
    end_j_ = step.motion.total_j();
    joint_error_m_ = std::max(joint_error_m_, step.error.joint_error_m);
    overlap_m_ = std::max(overlap_m_, step.error.overlap_m);
  }

  /// Over the steps of the last stretch. None if the energy before them was 0.
  std::optional<double> energy_change() const { return relative_change(start_j_, end_j_); }
  // The largest of each.
  double joint_error_m() const { return joint_error_m_; }
  double overlap_m() const { return overlap_m_; }

 private:
  std::uint32_t stretch_ = 0;
  double start_j_ = 0;
  double end_j_ = 0;
  float joint_error_m_ = 0;
  float overlap_m_ = 0;
};

/// A brush stroke or a burst, when a frame first shows it.
struct EditSample {
  Time present{};
  Duration delay{};  ///< since the world's thread got it
};

struct Escape {
  Time time{};
  std::int64_t step = 0;  ///< of the run, from 1
  std::uint32_t epoch = 0;
  BodyId body;
  Vec2 place;  ///< where its path crossed the walls' outer face
  float speed_m_s = 0;
  Seconds step_length{};
  // Enough to draw the body on both sides of the wall.
  std::uint16_t form = 0;
  Pose before;
  Pose after;
};

}  // namespace looplab
