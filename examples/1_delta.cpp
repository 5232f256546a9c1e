// A delta loop: each frame takes one step, as long as the last frame took.
// The ball moves at the same speed at any frame rate. But a slow frame makes a long step, and the
// ball can jump over the wall in it. That is called tunnelling.
#include <fmt/core.h>

#include "ball.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

void play(Duration frame_work) {
  VirtualClock clock;  // modelled time, so every run is the same; RealClock would really wait
  Ball ball;

  Time last = clock.now();
  while (clock.now() < 3s) {
    const Time now = clock.now();
    ball.step(now - last);
    last = now;

    clock.spend(frame_work);  // stands for input, logic and drawing
  }

  fmt::print("Frames of {:.0f} ms (modelled): the ball {}\n", to_ms(frame_work), ball.fate());
}

int main() {
  play(10ms);
  play(100ms);
}
