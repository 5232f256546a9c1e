// Takes one whole step for each line of input, and prints how many nanoseconds it took. Two builds
// can so take turns on one core, step by step, and meet the same machine.
// Usage: timed_steps BODIES
#include <iostream>

#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/time/real_clock.hpp"

int main(int count, char** arguments) {
  using namespace looplab;
  if (count != 2) return 2;
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.objects = std::stoi(arguments[1]);
  settings.mode = Mode::single;
  settings.step = StepPolicy::fixed;
  settings.fps = 0;

  Runner runner(scene, settings);
  runner.record([](const Recorded&) {});
  runner.frame();
  for (std::string line; std::getline(std::cin, line);) {
    const RealClock clock;
    runner.frame();
    std::cout << clock.now().count() << '\n' << std::flush;
  }
}
