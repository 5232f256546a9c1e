// A game's world, on its way from the steps to the picture under any loop: the `latest` hand-off
// and smoothing in one. `World` is any type that can be copied and has a default constructor.
// examples/10_sdl_game.cpp uses it.
#pragma once

#include "engine/loop/handoff/latest.hpp"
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
    Seconds time_drawn;  ///< for `Game::time_drawn`
  };

  /// `stepping` is that of the loop. A policy that steps right up to each frame, as `delta` does,
  /// leaves nothing to smooth, so give it `none`.
  SmoothState(const World& first, Clock& clock, Stepping stepping,
              Smoothing smoothing = Smoothing::interpolate)
      : clock_(clock),
        threaded_(stepping == Stepping::simulator),
        smoothing_(smoothing),
        newest_{{}, first, first} {
    threaded_smoothing_.start_from(newest_);
  }

  // The world half. `step` and `publish` are for those of that name in Game, as are the last two.

  /// The world, for the caller to move on by `dt`.
  World& step(Seconds dt) {
    newest_.before = newest_.after;
    newest_.step_length = dt;
    newest_.simulated += dt;
    ++newest_.step;
    return newest_.after;
  }

  /// Puts the world somewhere else before a step, as for a new level. No picture blends across
  /// that.
  void restart(const World& world) {
    newest_.after = world;
    ++newest_.epoch;
  }

  void publish(Time ends_at) {
    Snapshot& snapshot = handoff_.begin_publish() = newest_;
    stamper_.publish(clock_.now(), ends_at);
    snapshot.stamp = stamper_.stamp;
    snapshot.stamp.current_since = ends_at;
    handoff_.end_publish();
  }

  // The frame half.

  void acquire() { received_ = handoff_.acquire(); }

  /// Valid until the next call of either.
  View draw(Time moment) {
    if (received_.empty()) acquire();  // the game has not passed that call on
    const std::span<const Snapshot> received = std::exchange(received_, {});
    const Snapshot& newest = received.back();
    const Blend<Snapshot> picture =
        threaded_ ? threaded_smoothing_.blend_for(std::min(clock_.now(), moment), moment, received,
                                                  smoothing_, to_duration(newest.step_length))
                  : blend_at(moment, newest, smoothing_);
    return {picture.snapshot->before, picture.snapshot->after, picture.blend, picture.depicted()};
  }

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

  LatestHandoff<Snapshot> handoff_{newest_};

  // The main thread's.
  std::span<const Snapshot> received_;
  ThreadedSmoothing<Snapshot, Bridge> threaded_smoothing_;
};

}  // namespace looplab
