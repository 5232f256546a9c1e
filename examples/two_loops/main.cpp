// Looplab's loop with no window: the same slow game on one thread and on two.
#include <fmt/core.h>

#include "engine/loop/runner.hpp"
#include "engine/scene/scene_file.hpp"

namespace {

/// Stands where a game's input and renderer would. It only notes the longest step that it showed.
struct LongestStep final : looplab::Display {
  void draw(const looplab::Picture& picture) override {
    longest = std::max(longest, picture.snapshot->step_length);
  }

  looplab::Seconds longest{};
};

}  // namespace

int main() {
  using namespace looplab;
  const auto scene = load_scene("contact");
  for (const Mode mode : {Mode::single, Mode::multi}) {
    Settings settings = scene->settings;
    settings.mode = mode;
    settings.frame_cost_ms = 80;
    settings.clock = ClockKind::modelled;  // `real` would measure, and take the five seconds

    Runner runner(scene, settings, {.duration = std::chrono::seconds(5)});
    LongestStep display;
    while (!runner.done()) runner.frame(display);

    const Summary summary = runner.finish();
    fmt::print("{} (modelled): {:.1f} FPS, steps of up to {:.0f} ms, {} escaped\n",
               mode == Mode::single ? "One thread" : "Two threads", summary.figures.main_fps,
               to_ms(display.longest), summary.census.escaped);
  }
}
