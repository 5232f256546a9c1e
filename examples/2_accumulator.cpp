// An accumulator: frames pay time in, and steps of one fixed length take it out.
// A slow frame now makes more steps instead of a longer one, so the ball always meets the wall, and
// its hundredth step ends in exactly the same place at any frame rate.
#include <fmt/core.h>

#include "ball.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

void play(Duration frame_work) {
  constexpr Duration dt = 20ms;
  VirtualClock clock;
  Ball ball;
  int steps = 0;

  Duration accumulator{};
  Time last = clock.now();
  while (clock.now() <= 3s) {
    const Time now = clock.now();
    // The limit drops time after a stall. Without it, slow steps could fall further behind for
    // ever.
    accumulator += std::min<Duration>(now - last, 250ms);
    last = now;

    while (accumulator >= dt) {
      ball.step(dt);
      accumulator -= dt;
      ++steps;
    }

    clock.spend(frame_work);  // stands for input, logic and drawing
  }

  fmt::print("Frames of {:.0f} ms (modelled): the ball {}, and is at {:.2f} m after {} steps\n",
             to_ms(frame_work), ball.fate(), ball.x_m, steps);
}

int main() {
  play(10ms);
  play(100ms);
}
