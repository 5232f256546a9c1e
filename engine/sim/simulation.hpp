// The world and its rules. It reads no clock and knows no loop: the same scene, settings, commands
// and step lengths always give the same states. Owned by the thread that steps.
#pragma once

#include <memory>
#include <span>

#include "engine/sim/command.hpp"
#include "engine/sim/snapshot.hpp"
#include "engine/tick/tick_schedule.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

class Arena;

class Simulation {
 public:
  Simulation(std::shared_ptr<const Scene> scene, const Settings& settings, Probe& probe);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Makes the calling thread the owner. The last owner must have finished with it.
  void adopt();

  /// Between steps.
  void apply(const Command& command);

  /// `dt` must be more than 0.
  void step(Seconds dt);

  /// Fills in all but the stamp, reusing the snapshot's memory.
  void write(Snapshot& snapshot) const;

  /// Of the last step. They have no time yet.
  std::span<const Escape> new_escapes() const { return escapes_; }

  /// Of every body's pose and velocity, bit for bit.
  std::uint64_t state_hash() const;

  /// In joules, of every dynamic body but a held one.
  double kinetic_energy() const;

  const Census& census() const;
  std::int64_t steps() const { return steps_; }
  Seconds simulated() const { return simulated_; }

 private:
  void add_ticks();
  void make_world();
  void configure(const Settings& next);

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Geometry> geometry_;
  Settings settings_;
  Probe& probe_;
  TickSchedule ticks_;
  std::unique_ptr<Arena> arena_;

  std::uint32_t epoch_ = 0;
  std::int64_t steps_ = 0;
  Seconds simulated_{};
  Seconds step_length_{};
  double energy_before_step_ = 0;
  Grab last_grab_;
  std::optional<Vec2> pointer_;
  std::vector<Escape> escapes_;
};

}  // namespace looplab
