// One reading of input, followed across the timeline's lanes until it is on the screen.
#pragma once

#include "app/ui/plots/timeline_lanes.hpp"

namespace looplab {

struct InputJourney {
  Time read{};
  Route route;
  Time shown{};
  Lane world = Lane::main;  ///< the thread that stepped

  /// The corners of its line, in the window.
  std::array<Vec2, 8> path(const TimelineLanes& lanes) const;
  void draw(Ui& ui, const TimelineLanes& lanes) const;
};

inline Pen journey_pen() { return {"one input", palette::text}; }

}  // namespace looplab
