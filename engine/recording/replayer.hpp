// Simulates a recording again and compares each state with the recorded hash.
// It belongs to the thread that made it.
#pragma once

#include "engine/recording/recording.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab {

class Replayer {
 public:
  /// `recording` must outlive it. For `give_up`, see WorldOptions.
  explicit Replayer(const Recording& recording, std::function<bool()> give_up = {});

  /// The number of steps taken.
  std::int64_t position() const { return position_; }
  bool at_end() const { return position_ == std::ssize(recording_.steps); }

  /// Throws `interrupted` if the world was given up, and `bad_file` if it cannot be stepped.
  void step();

  /// Goes to the latest place, at or before `target`, from which stepping can reach it.
  /// An engine's world cannot be saved and restored exactly, so that is here or the start of a
  /// world.
  void approach(std::int64_t target);

  /// The earliest step so far whose state was not the recorded one.
  std::optional<std::int64_t> first_difference() const { return first_difference_; }

  void write(Snapshot& snapshot) const;

 private:
  void restart();
  void apply_commands_before(std::int64_t step);

  const Recording& recording_;
  std::function<bool()> give_up_;
  std::vector<std::int64_t> world_starts_;  ///< the first step of each new world
  Probe probe_;
  std::optional<Simulation> simulation_;
  std::int64_t position_ = 0;
  std::size_t next_command_ = 0;
  std::optional<std::int64_t> first_difference_;
};

}  // namespace looplab
