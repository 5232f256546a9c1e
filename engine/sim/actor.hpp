// Actors and their components. Each owns one tick function, which runs or stops independently of
// the others'. Owned by the thread that steps.
#pragma once

#include <deque>
#include <memory>

#include "engine/sim/arena.hpp"
#include "engine/tick/tick_scheduler.hpp"

namespace looplab {

using Ticks = TickScheduler<Arena>;

/// A tick function, and the object that it calls.
class Component {
 public:
  template <class Behaviour>
  Component(Ticks& ticks, Behaviour behaviour, const TickSpec& spec) {
    auto made = std::make_shared<Behaviour>(std::move(behaviour));
    tick = ticks.add(*made, spec);
    behaviour_ = std::move(made);
  }

 private:
  std::shared_ptr<void> behaviour_;  // first, so that it outlives the tick

 public:
  Tick tick;
};

struct Actor {
  std::optional<Component> own;
  std::vector<Component> components;
};

/// Whether the actors of `before` can go on as they are in `after`.
bool same_actors(const Scene& before, const Scene& after);

/// The scene's actors in a new arena. They must stay where they are, which a deque sees to.
void add_actors(std::deque<Actor>& actors, const Scene& scene, const Arena& arena, Ticks& ticks);

}  // namespace looplab
