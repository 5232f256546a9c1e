// What the live world's panels read. No panel touches the runner.
#pragma once

#include "app/ui/world/history.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

/// What the published experiment measured with the settings that are in use.
struct PublishedRates {
  std::optional<double> main_fps;
  std::optional<double> sim_fps;
};

struct View {
  const Scene& scene;
  const Picture& picture;
  const History& history;
  Settings settings;
  bool paused;
  bool calibrating;
  Mode running_mode;  ///< the old one, while that of `settings` waits for a long step
  PublishedRates published;
};

}  // namespace looplab
