// What the live world's panels read. No panel touches the runner.
#pragma once

#include "app/ui/world/history.hpp"
#include "engine/run/picture.hpp"

namespace looplab {

struct View {
  const Scene& scene;
  const Picture& picture;
  const History& history;
  Settings settings;
  bool paused;
  bool calibrating;
};

}  // namespace looplab
