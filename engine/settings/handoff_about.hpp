// What the setting says about each hand-off in engine/loop/handoff.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "engine/settings/settings.hpp"

namespace looplab {

struct HandoffAbout {
  std::string_view name;  ///< a choice of `--handoff`
  std::string_view note;  ///< one sentence
  // A line each, only for the released `pseudocode_of`. A new hand-off needs none.
  std::string_view acquire;
  std::string_view before_step;
  std::string_view publish;

  std::optional<HandoffKind> kind;
};

/// In the order of HandoffKind.
inline constexpr std::array handoff_table{
    HandoffAbout{.name = "latest",
                 .note = "A triple buffer: the newest state wins, and nobody waits.",
                 .acquire = "state = newest published",
                 .publish = "publish(world)",
                 .kind = HandoffKind::latest},
    HandoffAbout{.name = "queue",
                 .note = "Every state in order; a full queue holds up the simulator.",
                 .acquire = "state = last of queue.take_all()",
                 .publish = "queue.push(world)",
                 .kind = HandoffKind::queue},
    HandoffAbout{.name = "swap",
                 .note = "Three buffers with no fresh flag: a fast reader gets old states back.",
                 .acquire = "swap(state, ready)",
                 .publish = "swap(copy of world, ready)",
                 .kind = HandoffKind::swap},
    HandoffAbout{.name = "wait",
                 .note = "The frame sleeps until there is a new state, for at most 250 ms.",
                 .acquire = "wait until fresh; swap(state, ready)",
                 .publish = "swap(copy, ready); fresh = true",
                 .kind = HandoffKind::wait},
    HandoffAbout{.name = "try-lock",
                 .note = "One shared state; a reader that finds it locked keeps its last picture.",
                 .acquire = "if try_lock(): state = shared",
                 .publish = "lock(); shared = world; unlock()",
                 .kind = HandoffKind::try_lock},
    HandoffAbout{.name = "lock",
                 .note = "One lock held for the whole step, on which the frame blocks.",
                 .acquire = "lock(); state = shared; unlock()",
                 .before_step = "lock()",
                 .publish = "shared = world; unlock()",
                 .kind = HandoffKind::lock},
};

constexpr std::span<const HandoffAbout> all_handoffs() { return handoff_table; }

constexpr const HandoffAbout& about_handoff(HandoffKind kind) {
  return handoff_table.at(static_cast<std::size_t>(kind));
}

}  // namespace looplab
