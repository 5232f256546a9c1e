// Where the timeline's lanes are, and where a moment falls along them.
#pragma once

#include <vector>

#include "app/ui/kit/plot.hpp"
#include "engine/metrics/observer.hpp"

namespace looplab {

/// From the top: the world's thread, workers, the main thread, the GPU and the display. So a state
/// moves down on its way to the screen.
class TimelineLanes {
 public:
  struct Strip {
    Lane lane;
    int worker;
    Rect rect;

    bool is_worker() const { return lane == Lane::worker || lane == Lane::job; }
  };

  /// Lays out the lanes that these settings use.
  void arrange(Rect within, Axis span_ms, const Settings& settings, int foam_workers);

  const std::vector<Strip>& strips() const { return strips_; }
  /// Null if there is no such lane.
  const Rect* find(Lane lane, int worker = 0) const;
  /// That lane, or else the main thread's.
  const Rect& or_main(Lane lane) const;
  Text name_of(const Strip& strip) const;
  float x_of(Time time) const;

  Rect area;
  Axis time_ms;

 private:
  std::vector<Strip> strips_;
  LoopKind loop_;
};

/// One reading of input, followed across the timeline's lanes until it is on the screen.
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
