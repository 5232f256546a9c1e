// The fixture of the tests that every back end must pass.
#pragma once

#include "engine/physics/world.hpp"
#include "tests/support/each_engine.hpp"

namespace looplab::test {

/// Its world starts weightless, and with no walls.
class EachBackend : public EngineTest {
 protected:
  static constexpr float floor_y = -Bounds{}.size.y / 2;

  static BodySpec ball(Vec2 position, Vec2 velocity = {}) {
    return {.pose = {position}, .velocity = velocity, .shapes = {Circle{0.25F}}};
  }

  void run(double seconds, double hz = 60) {
    for (int step = 0; step < std::lround(seconds * hz); ++step) world.solve(Seconds(1 / hz));
    world.read_back();
  }

  const Body& get(BodyId id) const { return *world.find(id); }

  World world{{.gravity = {0, 0}}, Rules::current, {GetParam()}};
};

}  // namespace looplab::test
