// The other way round: a game of your own, driven by Looplab's loops. It is written once, and runs
// on one thread or on two.
#include <fmt/core.h>

#include "ball.hpp"
#include "engine/loop/frame_rate_limiter.hpp"
#include "engine/loop/policy/accumulator.hpp"
#include "engine/loop/single_threaded_loop.hpp"
#include "engine/loop/threaded_loop.hpp"
#include "engine/sync/triple_buffer.hpp"
#include "engine/time/virtual_clock.hpp"

using namespace looplab;
using namespace std::chrono_literals;

class BallGame final : public Game {
 public:
  void step(Seconds dt) override { ball_.step(dt); }
  void publish(Time /*ends_at*/) override {
    handoff_.back() = ball_;
    handoff_.publish();
  }
  void acquire() override { newest_ = handoff_.read(); }
  void draw(Time /*moment*/) override { drawn = newest_; }

  Ball drawn;

 private:
  Ball ball_;  // of whichever thread steps
  TripleBuffer<Ball> handoff_{ball_};
  Ball newest_;  // the main thread's
};

template <class AnyLoop>
void play(const char* name) {
  VirtualClock clock;
  BallGame game;
  AccumulatorPolicy policy;
  Timestep timestep(policy, 50);
  FrameRateLimiter pacer(clock, {.cap = 10});

  AnyLoop loop({game, timestep, pacer, clock});
  while (clock.now() < 3s) loop.frame();

  fmt::print("{} (modelled): the ball {}, and is at {:.2f} m\n", name, game.drawn.fate(),
             game.drawn.x_m);
}

int main() {
  play<SingleThreadedLoop>("One thread");
  play<ThreadedLoop>("Two threads");
}
