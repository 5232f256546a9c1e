// The pointer over a scene: drag and throw a body, or pan and zoom. It knows no ImGui.
#pragma once

#include <optional>
#include <vector>

#include "app/platform/touch.hpp"
#include "app/render/camera.hpp"
#include "engine/sim/command.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

struct PointerInput {
  Vec2 position;  ///< in window units
  bool over_scene = false;
  bool primary = false;    ///< held, after a press over the scene
  bool secondary = false;  ///< likewise
  float wheel = 0;
  std::optional<Pinch> pinch;
  bool cancelled = false;   ///< a pinch has taken over from any press
  bool wants_menu = false;  ///< a right click has ended, or a finger is being held still
};

/// The dynamic body under `point`, or the nearest within `tolerance_m`, as the picture shows it.
std::optional<Grab> pick(const Picture& picture, Vec2 point, float tolerance_m);

class PointerTool {
 public:
  /// Moves the camera, and appends what the simulator should do.
  void update(const PointerInput& input, const Picture& picture, const Projection& projection,
              Camera& camera, std::vector<Command>& commands);

  /// For a finger, whose press comes a little after it lands: the next press takes the body that
  /// is at `point` now, wherever that has got to. True if there is one.
  bool aim(const Picture& picture, Vec2 point, float tolerance_m);

  bool dragging() const { return gesture_ == Gesture::drag; }
  /// Where the dragged body is pulled to, in the world.
  Vec2 target() const { return target_; }

 private:
  enum class Gesture { none, drag, hold, pan };

  Gesture gesture_ = Gesture::none;
  std::optional<Grab> aimed_;
  Vec2 last_position_;
  Vec2 target_;
};

}  // namespace looplab
