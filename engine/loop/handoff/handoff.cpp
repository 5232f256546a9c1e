#include "engine/loop/handoff/handoff.hpp"

#include <stdexcept>

#include "engine/loop/handoff/latest.hpp"
#include "engine/loop/handoff/lock.hpp"
#include "engine/loop/handoff/queue.hpp"
#include "engine/loop/handoff/swap.hpp"
#include "engine/loop/handoff/try_lock.hpp"
#include "engine/loop/handoff/wait.hpp"

namespace looplab {

std::unique_ptr<Handoff> make_handoff(HandoffKind kind, const Snapshot& first, Clock& clock) {
  switch (kind) {
    case HandoffKind::latest:
      return std::make_unique<LatestHandoff>(first);
    case HandoffKind::queue:
      return std::make_unique<QueueHandoff>(first, clock);
    case HandoffKind::swap:
      return std::make_unique<SwapHandoff>(first);
    case HandoffKind::wait:
      return std::make_unique<WaitHandoff>(first, clock);
    case HandoffKind::try_lock:
      return std::make_unique<TryLockHandoff>(first);
    case HandoffKind::lock:
      return std::make_unique<LockHandoff>(first, clock);
  }
  throw std::out_of_range("no such hand-off");
}

}  // namespace looplab
