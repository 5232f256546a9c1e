// A hand-off: how snapshots of the world get from the simulator thread to the main thread. The
// sandbox calls it from its `step`, `publish` and `acquire`. Start with latest.hpp, the default.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "engine/settings/settings.hpp"
#include "engine/sim/snapshot.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

class Handoff {
 public:
  using Callback = std::function<void()>;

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

  /// One of the threads is leaving, so end any wait for it, now and later. A hand-off that can
  /// block must override this. Either thread may call it, and more than once.
  virtual void close() {}

  /// Like `acquire`. One that can block for a whole step calls `meanwhile` every so often, so that
  /// the user can still be heard.
  virtual std::span<const Snapshot> acquire_while(const Callback& /*meanwhile*/) {
    return acquire();
  }
};

using MakeHandoff = std::function<std::unique_ptr<Handoff>(const Snapshot& first, Clock& clock)>;

/// It gives `first` until something is published.
std::unique_ptr<Handoff> make_handoff(HandoffKind kind, const Snapshot& first, Clock& clock);

}  // namespace looplab
