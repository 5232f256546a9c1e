// The example of docs/ticks.md, which a test compares with this file.
#pragma once

#include "engine/sim/arena.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab {

struct Wind {
  explicit Wind(Simulation& simulation)
      : handle(simulation.ticks().add(*this, {"Wind", {TickGroup::pre_physics}})) {}

  void tick(Arena& arena, Seconds dt) const {
    const Vec2 gust{2 * static_cast<float>(dt.count()), 0};  // 2 m/s² to the right
    for (const Body& body : arena.world.bodies()) {
      if (body.dynamic()) arena.world.set_velocity(body.id, body.velocity + gust, body.spin);
    }
  }

  Tick handle;  // set_enabled, set_interval, set_group; destroying it removes the tick
};

}  // namespace looplab
