// A game's world, on its way from the steps to the picture under any loop: a hand-off and smoothing
// in one. `World` is any type that can be copied and has a default constructor.
// examples/10_sdl_game.cpp uses it.
#pragma once

#include "engine/loop/handoff/make_handoff.hpp"
#include "engine/loop/loop_kinds.hpp"
#include "engine/loop/smoothing.hpp"

namespace looplab {

template <class World>
class SmoothState {
 public:
  /// Draw `from + (to - from) * alpha`. With extrapolation, `alpha` is over 1.
  struct View {
    const World& from;
    const World& to;
    float alpha;
    Seconds time;  ///< the game time that this depicts, for `Game::time_drawn`
  };

  /// `stepping` is that of the loop. Only a simulator has a choice of hand-off. A policy that steps
  /// right up to each frame, as `delta` does, leaves nothing to smooth, so give it `none`.
  SmoothState(const World& first, Clock& clock, Stepping stepping,
              Smoothing smoothing = Smoothing::interpolate,
              HandoffKind handoff = HandoffKind::latest)
      : clock_(clock),
        threaded_(stepping == Stepping::simulator),
        smoothing_(smoothing),
        newest_{{}, first, first},
        handoff_(make_handoff(threaded_ ? handoff : HandoffKind::latest, newest_, clock)) {
    threaded_smoothing_.start_from(newest_);
  }

  // The world half. Each function is for the one of that name in Game.

  /// The world, for the caller to move on by `dt`.
  World& step(Seconds dt) {
    if (!std::exchange(changing_, true)) handoff_->begin_step();
    newest_.before = newest_.after;
    newest_.step_length = dt;
    newest_.simulated += dt;
    ++newest_.step;
    return newest_.after;
  }

  void publish(Time ends_at) {
    if (!std::exchange(changing_, false)) return;
    Snapshot& snapshot = handoff_->begin_publish() = newest_;
    stamper_.publish(clock_.now(), ends_at);
    snapshot.stamp = stamper_.stamp;
    snapshot.stamp.current_since = ends_at;
    handoff_->end_publish();
  }

  // The frame half.

  void acquire() { received_ = handoff_->acquire(); }

  /// After `acquire`, and valid until the next.
  View draw(Time moment) {
    const Snapshot& newest = received_.back();
    const Blend<Snapshot> picture =
        threaded_ ? threaded_smoothing_.blend_for(std::min(clock_.now(), moment), moment, received_,
                                                  smoothing_, to_duration(newest.step_length))
                  : blend_at(moment, newest, smoothing_);
    return {picture.snapshot->before, picture.snapshot->after, picture.blend, picture.depicted()};
  }

  /// The `queue` and `lock` hand-offs can block the simulator, and need this to let it stop.
  void thread_stopping() { handoff_->close(); }

 private:
  struct Snapshot : Stamped {
    World before;
    World after;
  };
  struct Bridge {
    void operator()(const Snapshot& earlier, Snapshot& later) const {
      later.after = std::exchange(later.before, earlier.after);
    }
  };

  Clock& clock_;
  bool threaded_;
  Smoothing smoothing_;

  // Those of the thread that steps.
  Snapshot newest_;
  Stamper stamper_;
  bool changing_ = false;  ///< between the hand-off's `begin_step` and its `end_publish`

  std::unique_ptr<HandoffOf<Snapshot>> handoff_;

  // The main thread's.
  std::span<const Snapshot> received_;
  ThreadedSmoothing<Snapshot, Bridge> threaded_smoothing_;
};

}  // namespace looplab
