// The world and its rules. Nothing in it depends on a clock or a loop: the same scene, settings,
// commands and step lengths always give the same states. Owned by the thread that steps.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/sim/arena.hpp"
#include "engine/sim/command.hpp"
#include "engine/sim/controls.hpp"
#include "engine/sim/quantity.hpp"
#include "engine/sim/snapshot.hpp"
#include "engine/tick/tick_scheduler.hpp"

namespace looplab {

class Arena;
class Foam;

class Simulation {
 public:
  Simulation(std::shared_ptr<const Scene> scene, const Settings& settings, Probe& probe,
             WorldOptions options = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Makes the calling thread the owner. The last owner must have finished with it.
  void bind_to_this_thread();

  /// Between steps.
  void apply(const Command& command);

  /// Why the world must not be stepped as it is, if so. It can still be shown and edited.
  std::optional<std::string> refusal();

  /// `dt` must be more than 0.
  void step(Seconds dt);

  /// For adding ticks of your own. They last across resets.
  TickScheduler<Arena>& ticks() { return ticks_; }

  /// Fills in all but the stamp, reusing the snapshot's memory.
  void write(Snapshot& snapshot) const;

  // Of the last step.
  /// They have no time yet.
  std::span<const Escape> new_escapes() const;
  /// The time in all ticks and their scheduling, without physics.
  Duration tick_time() const { return tick_time_; }
  std::int64_t empty_ticks_run() const { return empty_ticks_run_; }
  Motion motion() const;
  /// Fills in all but the request. Quantities beyond the most that it holds are left out.
  void read(std::span<const Quantity> quantities, QuantityReadings& readings) const;
  /// Call it once after each step, with `motion`. It changes nothing in the world.
  SolverError measure_error(const Motion& now);
  /// Why bodies had to be taken out, if the world went non-finite.
  const std::optional<std::string>& breakdown() const { return breakdown_; }

  /// Of every body's pose and velocity, and of the foam, bit for bit.
  std::uint64_t state_hash() const;

  /// In joules, of every dynamic body but a held one.
  double kinetic_energy() const;

  const Census& census() const;
  const Controls& controls() const { return controls_; }
  const Scene& scene() const { return *scene_; }
  /// Changes whenever `foam` is made anew.
  std::uint32_t foam_epoch() const { return epoch_ + foams_redrawn_; }
  /// Null if the scene has none.
  Foam* foam();
  std::int64_t steps() const { return steps_; }
  Seconds simulated() const { return simulated_; }

 private:
  struct Level;

  void load(std::shared_ptr<const Scene> scene);
  void use(std::shared_ptr<const Scene> scene);
  void edit(const EditScene& change);
  void restart_actors();
  void make_world();
  void configure(const Settings& next);
  void step_physics();
  void report_ticks(Duration whole_step);
  Executor& executor();

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Geometry> geometry_;
  Settings settings_;
  WorldOptions options_;
  Probe& probe_;
  TickScheduler<Arena> ticks_;
  InlineExecutor inline_;
  std::unique_ptr<WorkerExecutor> worker_;
  Controls controls_;  ///< not in the level, as a key stays down through a reset
  std::unique_ptr<Level> level_;

  std::uint32_t epoch_ = 0;
  std::uint32_t foams_redrawn_ = 0;
  std::uint32_t stretches_ = 0;
  bool disturbed_ = true;  ///< the next step starts a new stretch; see SolverError
  std::optional<std::string> breakdown_;
  std::optional<bool> too_many_pairs_;  ///< none if bodies were put in since they were counted
  std::int64_t steps_ = 0;
  Seconds simulated_{};
  Seconds step_length_{};
  Duration physics_time_{};
  Duration tick_time_{};
  std::int64_t empty_ticks_run_ = 0;
  std::array<PhaseTotal, tick_group_count + 1> phase_totals_{};
};

}  // namespace looplab
