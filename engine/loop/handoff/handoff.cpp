// Every hand-off. To add one, write a Handoff with an `about`, and name it at the end of `All`.
#include <array>
#include <type_traits>

#include "engine/loop/handoff/latest.hpp"
#include "engine/loop/handoff/lock.hpp"
#include "engine/loop/handoff/queue.hpp"
#include "engine/loop/handoff/swap.hpp"
#include "engine/loop/handoff/try_lock.hpp"
#include "engine/loop/handoff/wait.hpp"

namespace looplab {
namespace {

template <class Kind>
std::unique_ptr<Handoff> make(const Snapshot& first, Clock& clock) {
  if constexpr (std::is_constructible_v<Kind, const Snapshot&, Clock&>) {
    return std::make_unique<Kind>(first, clock);
  } else {
    return std::make_unique<Kind>(first);
  }
}

template <class... Kinds>
struct List {
  static constexpr std::array<HandoffAbout, sizeof...(Kinds)> abouts{Kinds::about...};
  static constexpr std::array makers{&make<Kinds>...};
};

using All =
    List<LatestHandoff, QueueHandoff, SwapHandoff, WaitHandoff, TryLockHandoff, LockHandoff>;

}  // namespace

std::span<const HandoffAbout> all_handoffs() { return All::abouts; }

std::unique_ptr<Handoff> make_handoff(HandoffKind kind, const Snapshot& first, Clock& clock) {
  return All::makers.at(static_cast<std::size_t>(kind))(first, clock);
}

}  // namespace looplab
