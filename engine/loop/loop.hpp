// A game loop: it decides when each part of a Game runs, and on which thread.
// Read game.hpp, and then single_threaded_loop.hpp and the other files that end in _loop.hpp.
#pragma once

#include "engine/loop/frame_pacer.hpp"
#include "engine/loop/game.hpp"
#include "engine/loop/timestep.hpp"

namespace looplab {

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

}  // namespace looplab
