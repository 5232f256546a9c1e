// Two threads in step. A game thread runs the logic and the physics of frame N, while the main
// thread submits frame N-1 to the GPU. DOOM 3 BFG works like this, and so do Unreal's game and
// render threads.
//
// Use it when both the game and its drawing are slow: a frame then takes as long as the slower of
// the two, and not their sum. Unlike threaded_loop.hpp it keeps steps in time with frames, and its
// threads meet at only two known points.
//
// The price is latency. Each picture is of the frame before, so input takes a frame longer to show.
//
//   game   |       | logic and steps of 2  |       | logic and steps of 3  |
//   main   | input | draw 1 | present | join       | input | draw 2 | present | join ...
//
// A name in brackets marks a line that Looplab times. Its Code tab shows that line's share.
#pragma once

#include "engine/loop/frame_threads.hpp"
#include "engine/loop/loop.hpp"

namespace looplab {

class PipelinedLoop final : public Loop {
 public:
  using Loop::Loop;

  void frame() override {
    const Time before = now_;
    now_ = pacer.wait_for_frame();   // [wait_for_frame]
    if (!game.read_input()) return;  // [read_input]

    // Take the last frame's state before the game thread can publish a newer one. Which state is
    // drawn would otherwise depend on which thread was quicker.
    game.acquire();  // [acquire]
    game_thread_.start();

    // That state belongs to the last frame's time, so it is blended for that.
    game.draw(before);         // [draw]
    pacer.wait_for_refresh();  // [wait_for_refresh]
    game.present();            // [present]

    // The quicker thread waits for the slower one.
    game_thread_.join();  // [join]
  }

 private:
  // The game thread's part. It is the middle of the single-threaded loop.
  void game_frame() {
    game.update();                                // [update]
    game.apply_input(now_);                       // [apply_input]
    for (Step step : timestep.steps_due(now_)) {  // [plan]
      game.step(step.dt);                         // [step]
      game.publish(step.ends_at);                 // [publish]
    }
  }

  Time now_ = clock.now();  // changed only while the game thread sleeps
  GameThread game_thread_{game, clock, [this] { game_frame(); }};
};

}  // namespace looplab
