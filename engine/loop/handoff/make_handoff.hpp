// Any of the hand-offs, by its name.
#pragma once

#include <memory>
#include <stdexcept>

#include "engine/loop/handoff/latest.hpp"
#include "engine/loop/handoff/lock.hpp"
#include "engine/loop/handoff/queue.hpp"
#include "engine/loop/handoff/swap.hpp"
#include "engine/loop/handoff/try_lock.hpp"
#include "engine/loop/handoff/wait.hpp"

namespace looplab {

/// It gives `first` until something is published.
template <class State>
std::unique_ptr<HandoffOf<State>> make_handoff(HandoffKind kind, const State& first, Clock& clock) {
  switch (kind) {
    case HandoffKind::latest:
      return std::make_unique<LatestHandoff<State>>(first);
    case HandoffKind::queue:
      return std::make_unique<QueueHandoff<State>>(first, clock);
    case HandoffKind::swap:
      return std::make_unique<SwapHandoff<State>>(first);
    case HandoffKind::wait:
      return std::make_unique<WaitHandoff<State>>(first, clock);
    case HandoffKind::try_lock:
      return std::make_unique<TryLockHandoff<State>>(first);
    case HandoffKind::lock:
      return std::make_unique<LockHandoff<State>>(first, clock);
  }
  throw std::out_of_range("no such hand-off");
}

}  // namespace looplab
