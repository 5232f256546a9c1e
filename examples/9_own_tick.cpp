// A tick of your own: a function that runs in every step, here a wind that blows the crowd to the
// right. Looplab counts and times it like its own ticks.
#include <fmt/core.h>

#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sim/arena.hpp"

using namespace looplab;

struct Wind {
  void tick(Arena& arena, Seconds dt) const {
    const Vec2 gust{push_m_s2 * static_cast<float>(dt.count()), 0};
    for (const Body& body : arena.world.bodies()) {
      if (body.dynamic()) arena.world.set_velocity(body.id, body.velocity + gust, body.spin);
    }
  }

  float push_m_s2 = 0;
};

void play(Wind wind) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.clock = ClockKind::modelled;

  Runner runner(scene, settings, {.steps = 180});
  runner.add_tick(wind, {"Wind", {TickGroup::pre_physics}});
  while (!runner.done()) runner.frame();

  const Snapshot& world = *runner.picture().snapshot;
  const auto on_the_right = std::ranges::count_if(
      world.bodies, [](const BodyView& body) { return body.pose.position.x > 0; });
  fmt::print("A wind of {} m/s² ran {} times, and {}% of the bodies are on the right\n",
             wind.push_m_s2, std::ranges::find(world.ticks, "Wind", &TickKind::name)->runs,
             100 * on_the_right / std::ssize(world.bodies));
}

int main() {
  play({.push_m_s2 = 0});
  play({.push_m_s2 = 2});
}
