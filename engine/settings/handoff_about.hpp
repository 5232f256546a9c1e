// What the setting and the lessons say about a hand-off. Each hand-off gives its own.
#pragma once

#include <span>
#include <string_view>

namespace looplab {

struct HandoffAbout {
  std::string_view name;  ///< a choice of `--handoff`
  std::string_view note;  ///< one sentence
  // A line of pseudocode each.
  std::string_view acquire;
  std::string_view before_step;  ///< empty if it does nothing then
  std::string_view publish;
};

/// A HandoffKind is a place in this list, which is in engine/loop/handoff/handoff.cpp.
std::span<const HandoffAbout> all_handoffs();

}  // namespace looplab
