#include "engine/sim/empty_ticks.hpp"

#include <algorithm>

namespace looplab {
namespace {

struct Nothing {
  void tick(Seconds /*dt*/) {}
};

/// The `index`-th of `count`. Intervals are of 1 s, and spread evenly over it.
TickSpec spec_for(const Settings& settings, TickSpec spec, int index) {
  spec.state.enabled = settings.tick_state != EmptyTickState::disabled;
  if (settings.tick_state == EmptyTickState::interval) {
    spec.state.interval = std::chrono::seconds(1);
    spec.first_after = spec.state.interval * (index + 1) / settings.ticks;
  }
  return spec;
}

}  // namespace

const TickKind* EmptyTicks::kind() const {
  const auto found = std::ranges::find(ticks_.kinds(), name_, &TickKind::name);
  return found != ticks_.kinds().end() ? &*found : nullptr;
}

void EmptyTicks::configure(const Settings& settings) {
  const auto wish = [](const Settings& s) {
    return std::tuple(s.ticks, s.tick_owner, s.tick_state, s.scheduler);
  };
  if (wish(settings) == wish(built_for_)) return;
  // They stay in the group that the user has moved them to.
  TickSpec spec{.state = {kind() != nullptr ? kind()->state.group : TickGroup::pre_physics}};
  built_for_ = settings;
  actors_ = std::vector<Actor>();
  driver_tick_ = {};
  driver_.reset();
  if (settings.ticks == 0) return;

  const bool as_actors = settings.tick_owner == TickOwner::actors;
  if (settings.scheduler == TickDesign::task_queue) {
    name_ = spec.name = "(Task queue of empty ticks)";
    driver_ = std::make_unique<QueueDriver>();
    const TickCall call{[](void*, void*, Seconds) {}};
    for (int i = 0; i < settings.ticks; ++i) driver_->queue.add(call, spec_for(settings, spec, i));
    driver_tick_ = ticks_.add(*driver_, spec);
    return;
  }
  name_ = spec.name = as_actors ? "(Empty actors)" : "(Empty components)";
  actors_.resize(as_actors ? settings.ticks : 1);
  for (int i = 0; i < settings.ticks; ++i) {
    Component empty(ticks_, Nothing{}, spec_for(settings, spec, i));
    if (as_actors) {
      actors_[i].own = std::move(empty);
    } else {
      actors_[0].components.push_back(std::move(empty));
    }
  }
  runs_taken_ = kind()->runs;
}

std::int64_t EmptyTicks::take_runs() {
  if (driver_) return std::exchange(driver_->runs, 0);
  if (actors_.empty()) return 0;
  const std::int64_t runs = kind()->runs;
  return runs - std::exchange(runs_taken_, runs);
}

}  // namespace looplab
