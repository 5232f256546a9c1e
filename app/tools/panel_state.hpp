// How the user has left the panels that can be resized and folded.
#pragma once

#include <map>
#include <string>

namespace looplab {

struct PanelState {
  float size = 0;  ///< at a scale of 1; 0 is the panel's usual one
  bool folded = false;
  friend bool operator==(PanelState, PanelState) = default;
};

/// By the panels' names. One that was never changed has no entry.
using PanelStates = std::map<std::string, PanelState, std::less<>>;

}  // namespace looplab
