// What a loop drives. A Game does the work, and a Loop decides when and on which thread.
//
// A game has two halves. The frame half reads input and draws, on the main thread. The world half
// moves things, on whichever thread the loop chooses. They meet in only two places:
//
//   frame half                  world half
//   read_input   --- input -->  apply_input
//   update                      step
//   acquire      <-- state ---  publish
//   draw, present
//
// Those four functions must be safe across threads, for a game to run under any loop. So must all
// that `update` shares with `step` or with `draw`: one loop runs it beside the first, and another
// beside the second.
#pragma once

#include <algorithm>
#include <exception>
#include <optional>
#include <stop_token>

#include "engine/time/clock.hpp"

namespace looplab {

class Game {
 public:
  virtual ~Game() = default;

  // The frame half.

  /// Begins a frame. False asks the loop to leave the rest of this frame out, because the player
  /// has chosen another loop or has quit. The program needs a flag of its own to know which.
  virtual bool read_input() { return true; }
  /// The logic that runs once a frame, such as menus and AI. A pipelined loop runs it on the
  /// world's thread, but never during `read_input`.
  virtual void update() {}
  /// Fetches the newest state that was published. It may have to wait for the world half.
  virtual void acquire() {}
  /// Draws that state. `moment` is the time that the picture is for, which lets a game blend
  /// between two steps: see `alpha_at`.
  virtual void draw(Time moment) = 0;
  /// For a meter, which cannot see into a picture: the game time that `draw` has just shown,
  /// counted as the sum of the steps. Without it there is no judder or lag to report.
  virtual std::optional<Seconds> time_drawn() const { return std::nullopt; }
  /// Ends the frame, by putting the picture on the screen.
  virtual void present() {}

  // The world half.

  /// Acts on the input that has arrived. `now` is the time as the loop has read it.
  virtual void apply_input(Time /*now*/) {}
  /// Moves the world on by `dt`.
  virtual void step(Seconds dt) = 0;
  /// Hands the world's state to the frame half. `ends_at` is the moment that the last step reached.
  virtual void publish(Time /*ends_at*/) {}

  // For a loop that spreads the logic over several threads. It calls these in place of `update`.

  /// The logic that cannot be shared. By default that is all of it.
  virtual void update_serial() { update(); }
  /// One of `shares` equal parts of the rest. They run at the same time, each on its own thread.
  virtual void update_share(int /*index*/, int /*shares*/) {}

  /// On the main thread: waits for the other threads' part of a frame. `done_by` sleeps until that
  /// is finished, or returns false at its deadline, so a game can look at its input meanwhile.
  virtual void join(const std::function<bool(Time deadline)>& done_by) { done_by(never); }

  // The rest matters only while a WorldThread runs the world half, and few games need any of it.

  /// On that thread: sleeps until `deadline`. It should return early if input arrives.
  virtual void wait_for_input(Clock& clock, Time deadline) {
    clock.sleep_until(std::min(deadline, clock.now() + std::chrono::milliseconds(10)));
  }
  /// On that thread, before anything else. Long work may end early once `stop` is set.
  virtual void thread_started(const std::stop_token& /*stop*/) {}
  /// On that thread, if an exception ended it. As with any thread, the default ends the program.
  virtual void thread_failed(const std::exception_ptr& failure) { std::rethrow_exception(failure); }
  /// On the main thread, again and again while it waits for that thread to stop. Wake it here.
  virtual void thread_stopping() {}
  /// On the main thread, which now has the world back.
  virtual void thread_ended() {}
};

/// The blend factor for interpolation, from 0 to 1: how far `moment` has come into the step after
/// the one that `ends_at`. Draw `previous + (current - previous) * alpha`.
inline double alpha_at(Time moment, Time ends_at, Seconds dt) {
  return std::clamp((moment - ends_at) / dt, 0.0, 1.0);
}

}  // namespace looplab
