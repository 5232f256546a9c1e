// The whole world of the first examples: a ball that rolls towards a thin wall.
#pragma once

#include "engine/time/time.hpp"

struct Ball {
  static constexpr double wall_from_m = 10.1;
  static constexpr double wall_to_m = 10.3;

  // Like most physics engines, it looks for the wall only where the step ends.
  void step(looplab::Seconds dt) {
    x_m += speed_m_s * dt.count();
    if (speed_m_s > 0 && x_m >= wall_from_m && x_m <= wall_to_m) speed_m_s = -speed_m_s;
  }

  const char* fate() const { return x_m > wall_to_m ? "went through the wall" : "bounced"; }

  double x_m = 0;
  double speed_m_s = 5;
};
