// The raw measurements: small plain values, taken where things happen and analysed on the main
// thread. Times count from the run's first present.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/core/body_id.hpp"
#include "engine/core/vec2.hpp"
#include "engine/metrics/call_times.hpp"
#include "engine/physics/engines.hpp"
#include "engine/settings/captured_load.hpp"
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

/// Where the turn of the loop that took a step ends. A loop that plans its own steps does not say,
/// so its turn ends with its frame.
enum class TurnEnds : std::uint8_t { here, later, with_frame };

/// One step, or with a `length` of 0 a change to the world between steps.
struct StepSample {
  Time begin{};
  Time end{};
  Seconds length{};                  ///< simulated
  std::optional<Duration> interval;  ///< since the last step ended; none after a pause
  std::optional<Duration> lateness;  ///< if the simulator slept before this step
  Duration wait{};                   ///< on the hand-off, before `begin` and to publish
  Duration ticks{};
  Duration simulator_cpu{};  ///< since the last sample; 0 in single mode
  Progress progress;
  Census census;
  std::optional<Duration> terrain;  ///< the foam's work on this thread, if there was any
  std::optional<JobTimes> job;      ///< of the foam job that it adopted
  Motion motion;
  Duration publish_wait{};  ///< between `begin` and `end`, but not spent on the step
  CallTimes calls;          ///< on the simulator thread, since the last sample
  SolverError error;
  EngineKind engine = EngineKind::box2d;
  QuantityReadings quantities;
  TurnEnds turn_ends = TurnEnds::here;

  /// Since the start of its stretch.
  std::optional<double> energy_change() const {
    return relative_change(error.start_j, motion.total_j());
  }
  Duration took() const { return end - begin - publish_wait; }
  bool stepped() const { return length > Seconds::zero(); }
};

/// Where the time of an input's latency went, once the step that answers it had begun.
struct LatencyParts {
  Duration processor{};
  Duration queue{};
  Duration gpu{};
  Duration display{};

  Duration sum() const { return processor + queue + gpu + display; }
};

/// The moments on a picture's way to the screen, in order.
struct Route {
  Time step_began{};  ///< like the next, only in a frame that answers some input
  Time published{};
  Time fetched{};
  Time submitted{};
  Time gpu_began{};
  Time gpu_ended{};

  LatencyParts parts(Time shown) const {
    return {.processor = (published - step_began) + (submitted - fetched),
            .queue = (fetched - published) + (gpu_began - submitted),
            .gpu = gpu_ended - gpu_began,
            .display = shown - gpu_ended};
  }
};

struct FrameSample {
  std::int64_t frame = 0;  ///< from 1
  Time present{};
  Duration interval{};  ///< since the last present
  Duration work{};
  Duration wait{};                   ///< on the hand-off, the game thread or the workers
  Duration cpu{};                    ///< of the main thread, since the last present
  std::optional<Duration> lateness;  ///< if the frame slept first

  std::int64_t snapshot = 0;  ///< the sequence number of the one it showed
  // None of the rest is measured while paused. See PictureAudit for the frames just after.
  std::optional<Duration> snapshot_age;
  std::optional<Duration> animation_error;
  Duration advance{};  ///< with that: of the depicted time, since the last frame that was shown
  /// Of the newest reading of input that this frame is the first to answer. It answers all older
  /// ones too, which InputLatencies finds.
  std::optional<Duration> input_latency;
  int skipped = 0;
  bool repeated = false;
  bool backward = false;
  std::optional<Time> input_read;  ///< when this frame read its own input
  Duration input_gap{};            ///< and how long before that the last frame did
  std::optional<Duration> picture_lag;
  CallTimes calls;            ///< on the main thread, since the last present
  bool follows_hold = false;  ///< the frame before it was left out; see Runner::hold

  Route route;
  LatencyParts latency_parts;     ///< with `input_latency`
  Duration until_shown{};         ///< from its present
  Duration shown_interval{};      ///< since the last frame that was shown
  bool emulated_display = false;  ///< whether it went through an emulated GPU or display
  bool discarded = false;         ///< if so, it has no latency, lag or animation error
  bool torn = false;
  bool missed_deadline = false;
  /// How long before the moment that it was drawn for a fixed step last fell due.
  std::optional<Duration> step_phase;
  bool in_warmup = false;  ///< if so, the summary leaves it out
  FrameCost cost;          ///< of its picture, on all threads but a simulator

  Time shown() const { return present + until_shown; }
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
