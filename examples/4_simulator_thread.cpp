// A simulator thread: two loops, each at its own rate. The simulator steps the ball and publishes a
// copy of it, and each frame draws the newest copy. However slow the frames are, the steps stay
// short and on time.
#include <fmt/core.h>

#include "ball.hpp"
#include "engine/sync/triple_buffer.hpp"
#include "engine/time/pacer.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

struct State {
  Ball ball;
  int steps = 0;
};

int main() {
  VirtualClock clock;
  TripleBuffer<State> handoff(
      State{});  // all that the two threads share; neither ever waits for it

  std::jthread simulator = clock.start_thread([&](const std::stop_token& stop) {
    State state;
    Pacer beat(clock.now(), 50);
    while (!stop.stop_requested()) {
      clock.sleep_until(beat.next_beat());
      beat.take(1);

      state.ball.step(beat.period());
      ++state.steps;

      handoff.back() = state;
      handoff.publish();
    }
  });

  State drawn;
  int frames = 0;
  while (clock.now() < 3s) {
    clock.spend(100ms);  // stands for input and slow logic
    drawn = handoff.read();
    ++frames;
  }

  simulator.request_stop();
  clock.join(simulator);
  fmt::print("{} frames and {} steps (modelled): the ball {}\n", frames, drawn.steps,
             drawn.ball.fate());
}
