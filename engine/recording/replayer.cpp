#include "engine/recording/replayer.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/sim/foam.hpp"

namespace looplab {

Replayer::Replayer(const Recording& recording, std::function<bool()> give_up)
    : recording_(recording), give_up_(std::move(give_up)) {
  std::uint32_t seed = recording.settings.seed;
  for (const auto& [step, command] : recording.commands) {
    const Settings* next = settings_in(command);
    const bool reseeded = next != nullptr && std::exchange(seed, next->seed) != next->seed;
    if (reseeded || std::holds_alternative<Reset>(command) ||
        std::holds_alternative<LoadScene>(command))
      world_starts_.push_back(step);
  }
  restart();
}

void Replayer::restart() {
  simulation_.emplace(recording_.scene, recording_.settings, probe_,
                      WorldOptions{recording_.rules, give_up_});
  position_ = 0;
  next_command_ = 0;
}

void Replayer::apply_commands_before(std::int64_t step) {
  const std::vector<RecordedCommand>& commands = recording_.commands;
  for (; next_command_ < commands.size() && commands[next_command_].step <= step; ++next_command_) {
    const auto& [before, command] = commands[next_command_];
    // The foam of a world that `approach` has skipped need not be computed.
    if (before == step || !std::holds_alternative<AdoptFoam>(command)) simulation_->apply(command);
  }
}

void Replayer::step() {
  const RecordedStep& recorded = recording_.steps.at(static_cast<std::size_t>(position_++));
  apply_commands_before(position_);
  if (const Foam* foam = simulation_->foam(); foam != nullptr && foam->given_up())
    throw Error(ErrorCode::interrupted, "interrupted while the foam was being drawn");
  // The first rules had no limit on pairs, so what was recorded under them may be past it.
  if (recording_.rules != Rules::first) {
    if (const auto why = simulation_->refusal()) throw Error(ErrorCode::bad_file, *why);
  }
  simulation_->step(recorded.length);
  if (simulation_->state_hash() != recorded.hash) {
    first_difference_ = std::min(first_difference_.value_or(position_), position_);
  }
}

void Replayer::approach(std::int64_t target) {
  if (target < position_) restart();
  // Steps of a world that is then thrown away need not be taken; its commands keep the settings.
  const auto later = std::ranges::upper_bound(world_starts_, target);
  if (later != world_starts_.begin()) position_ = std::max(position_, *(later - 1) - 1);
}

void Replayer::write(Snapshot& snapshot) const {
  simulation_->write(snapshot);
  snapshot.step = position_;
}

}  // namespace looplab
