// What the setting and the lessons say about a hand-off. Each hand-off gives its own.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/settings/settings.hpp"

namespace looplab {

struct HandoffAbout {
  std::string_view name;  ///< a choice of `--handoff`
  std::string_view note;  ///< one sentence
  // A line of pseudocode each.
  std::string_view acquire;
  std::string_view before_step;  ///< empty if it does nothing then
  std::string_view publish;

  std::optional<HandoffKind> kind;  ///< its name in that enum; a new hand-off needs none
};

/// Those in engine/loop/handoff. A HandoffKind is a place in this list, so those that have a `kind`
/// come first, and the rest follow by name.
std::span<const HandoffAbout> all_handoffs();

}  // namespace looplab
