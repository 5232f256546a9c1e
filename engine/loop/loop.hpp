// A game loop: it decides when each part of a Game runs, and on which thread.
// Read game.hpp, and then single_threaded_loop.hpp and the other files that end in _loop.hpp.
#pragma once

#include <functional>
#include <memory>

#include "engine/loop/game.hpp"
#include "engine/loop/timestep.hpp"

namespace looplab {

/// When frames begin and are shown. FrameRateLimiter is the simplest one, VsyncPacer follows a real
/// display, and DisplayPacer emulates one.
class FramePacer {
 public:
  virtual ~FramePacer() = default;

  /// Sleeps until the next frame may begin, and returns the time.
  virtual Time wait_for_frame() = 0;
  /// When a picture that is ready now would reach the screen. With no display to wait for, now.
  virtual Time next_refresh() const = 0;
  /// Hands the picture over, and sleeps until there is room for the next. With one frame in flight,
  /// that is when it reaches the screen.
  virtual void wait_for_refresh() = 0;
};

/// All that a loop works with. Each must outlive the loop.
struct LoopParts {
  Game& game;
  Timestep& timestep;  ///< says which steps are due; for the thread that steps
  FramePacer& pacer;   ///< says when frames begin and are shown; for the main thread
  Clock& clock;        ///< real or virtual; a loop does all its waiting on it
};

class Loop {
 public:
  explicit Loop(const LoopParts& parts)
      : game(parts.game), timestep(parts.timestep), pacer(parts.pacer), clock(parts.clock) {}
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  /// Ends any thread that the loop started, so that another loop can take over the same game.
  virtual ~Loop() = default;

  /// One frame, on the main thread. The program repeats it: `while (playing) loop.frame();`
  virtual void frame() = 0;

  /// Asks a thread that steps between frames to end, and waits for that until `deadline`. False if
  /// it is still in a step, which destroying the loop would have to wait for. Frames may go on.
  virtual bool stop_by(Time /*deadline*/) { return true; }

 protected:
  Game& game;
  Timestep& timestep;
  FramePacer& pacer;
  Clock& clock;
};

using MakeLoop = std::function<std::unique_ptr<Loop>(const LoopParts&)>;

}  // namespace looplab
