// Physics on a thread of its own, the simulator, which keeps its own rate.
//
// Use it when slow frames must not disturb the physics, or slow physics the frames. Each thread can
// run on its own core, and a frame draws the newest state there is instead of waiting for a step.
//
// It has a price. Input takes longer to reach the screen. Frames and steps drift against each
// other, which shows as judder unless the game interpolates. And the game must carry input and
// state between the threads safely: sync/mailbox.hpp and smooth_state.hpp can do that.
//
//   main        | wait | input | logic          | draw | present | wait | input | logic    ...
//                           |                    ^                           |
//                           v input              | state                     v input
//   simulator   | step | sleep | step | sleep | step | sleep | step | sleep | step | sleep ...
//
// A name in brackets marks a line that Looplab times. Its Code tab shows that line's share.
#pragma once

#include "engine/loop/loop.hpp"
#include "engine/loop/world_thread.hpp"

namespace looplab {

/// The simulator thread's loop. While it runs, no other thread may touch the world or `timestep`.
struct SimulatorLoop {
  Game& game;
  Timestep& timestep;
  Clock& clock;

  void run(const std::stop_token& stop) const {
    while (!stop.stop_requested()) {
      // Input is applied before every step, so that it is heard even while the world catches up.
      game.apply_input(clock.now());  // [apply_input]

      // Take a step if one is due. The clock is read again, as input such as a reset can take long.
      const Time now = clock.now();
      if (auto step = timestep.next_step(now)) {  // [plan]
        game.step(step->dt);                      // [step]
        game.publish(step->ends_at);              // [publish]
      } else {
        // Sleep until the next step is due, or until input arrives if that is sooner. The deadline
        // is a point in time and not a length, so waking late never adds up.
        const Time wake = timestep.deadline();
        game.wait_for_input(clock, wake);  // [wait_for_input]
      }
    }
    // If it was stopped while catching up, count the steps that it still owed as dropped time.
    timestep.drop_remaining_steps();
  }
};

class ThreadedLoop final : public Loop {
 public:
  using Loop::Loop;

  // The main thread's loop. It is the single-threaded one with the steps taken out.
  void frame() override {
    pacer.wait_for_frame();  // [wait_for_frame]

    if (!game.read_input()) return;  // [read_input]
    game.update();                   // [update]

    // The world has moved on during the logic, so its state is fetched as late as possible. It
    // moves on until the picture is seen, too, so that is the moment to draw it for.
    game.acquire();                   // [acquire]
    game.draw(pacer.next_refresh());  // [draw]

    pacer.wait_for_refresh();  // [wait_for_refresh]
    game.present();            // [present]
  }

  bool stop_by(Time deadline) override { return simulator_.stop_by(deadline); }

 private:
  // The thread starts with the loop. It stops between two steps when the loop is destroyed.
  WorldThread simulator_{game, clock, [this](const std::stop_token& stop) {
                           SimulatorLoop{game, timestep, clock}.run(stop);
                         }};
};

}  // namespace looplab
