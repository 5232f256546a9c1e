// How snapshots get from the simulator to the main thread. To add a way, put one header in this
// folder: my_way.hpp defines `MyWayHandoff` with an `about`, as latest.hpp does.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "engine/settings/handoff_about.hpp"
#include "engine/sim/snapshot.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

class Handoff {
 public:
  virtual ~Handoff() = default;

  // The simulator calls these three in order for each snapshot.

  /// Before the world changes. May block.
  virtual void begin_step() {}
  /// The snapshot to fill in. It holds some older state, whose memory can be reused.
  virtual Snapshot& begin_publish() = 0;
  virtual void end_publish() = 0;

  /// Main thread. At least one snapshot, oldest first; the frame shows the last. They stay as they
  /// are until the next call. May block.
  virtual std::span<const Snapshot> acquire() = 0;

  /// The calling thread will not come again, so nothing may wait for it any more.
  virtual void close() {}

  /// Like `acquire`. One that can block for a whole step calls `meanwhile` every so often, so that
  /// the user can still be heard.
  virtual std::span<const Snapshot> acquire_while(const std::function<void()>& /*meanwhile*/) {
    return acquire();
  }
};

/// It gives `first` until something is published.
std::unique_ptr<Handoff> make_handoff(HandoffKind kind, const Snapshot& first, Clock& clock);

}  // namespace looplab
