// A hand-off: how snapshots of any `State` get from the simulator thread to the main thread. A game
// calls it from its `step`, `publish` and `acquire`. Start with latest.hpp, the default.
#pragma once

#include <functional>
#include <span>
#include <utility>

#include "engine/time/clock.hpp"

namespace looplab {

/// Each is named after its file; make_handoff.hpp makes them.
enum class HandoffKind { latest, queue, swap, wait, try_lock, lock };

template <class State>
class HandoffOf {
 public:
  using Callback = std::function<void()>;

  virtual ~HandoffOf() = default;

  // The simulator calls these three in order for each snapshot.

  /// Before the world changes. May block.
  virtual void begin_step() {}
  /// The snapshot to fill in. It holds some older state, whose memory can be reused.
  virtual State& begin_publish() = 0;
  virtual void end_publish() = 0;

  /// Main thread. At least one snapshot, oldest first; the frame shows the last. They stay as they
  /// are until the next call. May block.
  virtual std::span<const State> acquire() = 0;

  /// One of the threads is leaving, so end any wait for it, now and later. A hand-off that can
  /// block must override this. Either thread may call it, and more than once.
  virtual void close() {}

  /// Like `acquire`. One that can block for a whole step calls `meanwhile` every so often, so that
  /// the user can still be heard.
  virtual std::span<const State> acquire_while(const Callback& /*meanwhile*/) { return acquire(); }
};

}  // namespace looplab
