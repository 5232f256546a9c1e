// Runs functions once a step: group by group, and within a group in the order they were added.
// Owned by the thread that steps.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/tick/tick_group.hpp"
#include "engine/time/time.hpp"

namespace looplab {

class TickSchedule {
 public:
  using Tick = std::function<void(Seconds)>;

  /// Not from inside a tick.
  void add(TickGroup group, Tick tick) {
    groups_.at(static_cast<std::size_t>(group)).push_back(std::move(tick));
  }

  void run(Seconds dt) const {
    for (const auto& group : groups_) {
      for (const Tick& tick : group) tick(dt);
    }
  }

 private:
  std::array<std::vector<Tick>, tick_group_count> groups_;
};

}  // namespace looplab
