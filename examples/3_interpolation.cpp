// Interpolation. With steps of 20 ms and frames of 16 ms, one frame in five gets no step, and the
// ball seems to stumble. That is called judder. The cure is to draw the ball between its last two
// places, as far along as the accumulator is full. The price is a picture that is one step behind.
#include <fmt/core.h>

#include "ball.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

void play(bool interpolate) {
  constexpr Duration dt = 20ms;
  VirtualClock clock;
  Ball previous;
  Ball current;
  fmt::print("Drawn at, in cm, {} interpolation (modelled):", interpolate ? "with" : "without");

  Duration accumulator{};
  Time last = clock.now();
  while (clock.now() < 160ms) {
    const Time now = clock.now();
    accumulator += now - last;  // the limit of the last example is left out
    last = now;

    while (accumulator >= dt) {
      previous = current;
      current.step(dt);
      accumulator -= dt;
    }

    const double alpha = Seconds(accumulator) / dt;  // from 0 up to 1
    const double blended_m = previous.x_m + (current.x_m - previous.x_m) * alpha;
    fmt::print(" {:.0f}", 100 * (interpolate ? blended_m : current.x_m));

    clock.spend(16ms);
  }
  fmt::print("\n");
}

int main() {
  play(false);
  play(true);
}
