// A loop of your own, driving Looplab's sandbox and measured beside Looplab's two.
// This one does the frame's slow logic first, and reads input as late as it can. The world then
// answers a key sooner, though the logic hears of it a frame later.
#include <fmt/core.h>

#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"

using namespace looplab;

class LateInputLoop final : public Loop {
 public:
  using Loop::Loop;

  void frame() override {
    pacer.wait_for_frame();
    game.update();
    if (!game.read_input()) return;

    const Time now = clock.now();
    game.apply_input(now);
    for (const Step step : timestep.steps_due(now)) {
      game.step(step.dt);
      game.publish(step.ends_at);
    }
    game.acquire();
    game.draw(now);
    pacer.wait_for_refresh();
    game.present();
  }
};

void measure(const char* name, Mode mode, bool own_loop) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.mode = mode;
  settings.step = StepPolicy::fixed;
  settings.frame_cost_ms = 10;
  settings.step_cost_ms = 2;
  settings.clock = ClockKind::modelled;  // `real` would measure, and take the two seconds

  Runner runner(scene, settings, {.duration = std::chrono::seconds(2)});
  if (own_loop) runner.use_loop<LateInputLoop>();
  while (!runner.done()) runner.frame();

  const Figures figures = runner.finish().figures;
  fmt::print("{} (modelled): {:.0f} FPS, input latency {:.0f} ms\n", name, figures.main_fps,
             figures.timings[Timing::input_latency].mean_ms);
}

int main() {
  measure("One thread", Mode::single, false);
  measure("Two threads", Mode::multi, false);
  measure("Late input", Mode::single, true);
}
