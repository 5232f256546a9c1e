// The single-threaded loop, with its logic spread over several cores as jobs.
//
// Use it when the logic is what is slow, and much of it is independent: animation, AI, particles.
// A frame still shows the input that it read, so here a higher frame rate is also a lower latency.
//
// It speeds up only the part that can be shared (Amdahl's law). If that is 80% of the logic, four
// cores make the logic 2.5 times as fast, and no number of cores can reach 5 times.
//
//   main       | input | serial logic | share 0 | join | steps | draw | present | ...
//   worker 1                          | share 1 |
//   worker 2                          | share 2 |
//
// A name in brackets marks a line that Looplab times. Its Code tab shows that line's share.
#pragma once

#include <algorithm>

#include "engine/loop/frame_threads.hpp"
#include "engine/loop/loop.hpp"

namespace looplab {

class JobsLoop final : public Loop {
 public:
  /// `cores` counts the main thread.
  JobsLoop(const LoopParts& parts, int cores) : Loop(parts), cores_(std::max(cores, 1)) {}

  void frame() override {
    const Time now = pacer.wait_for_frame();  // [wait_for_frame]
    if (!game.read_input()) return;           // [read_input]

    // First the logic that cannot be shared. Then every core takes an equal share of the rest, this
    // one too, and all must finish before the world may change.
    game.update_serial();  // [update_serial]
    workers_.start();
    game.update_share(0, cores_);  // [update_share]
    workers_.join();               // [join]

    game.apply_input(now);                       // [apply_input]
    for (Step step : timestep.steps_due(now)) {  // [plan]
      game.step(step.dt);                        // [step]
      game.publish(step.ends_at);                // [publish]
    }

    game.acquire();            // [acquire]
    game.draw(now);            // [draw]
    pacer.wait_for_refresh();  // [wait_for_refresh]
    game.present();            // [present]
  }

 private:
  int cores_;
  Workers workers_{game, clock, cores_ - 1, [this](int n) { game.update_share(n, cores_); }};
};

}  // namespace looplab
