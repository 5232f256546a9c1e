// The points by which a selection is resized, rotated and reshaped. The Select tool takes hold of
// them, and the Build page draws them. All is in the world's coordinates.
#pragma once

#include "app/tools/editor.hpp"
#include "app/tools/live_scene.hpp"

namespace looplab {

struct Handle {
  enum class Kind { resize, rotate, corner, anchor };

  Kind kind = Kind::resize;
  Vec2 point;
  Vec2 side;                ///< for resizing: -1, 0 or 1 along each axis of the frame
  std::size_t outline = 0;  ///< of a corner; see `outlines_of`
  std::size_t index = 0;    ///< of a corner in that, or the end of a joint
};

struct Handles {
  /// `pixel_m` is the size of a window unit.
  Handles(const LiveScene& live, const Selection& selection, float pixel_m);

  /// Null if none is that near.
  const Handle* nearest(Vec2 point, float tolerance_m) const;

  // The box around the selected bodies. It has the angle of a single body, and is otherwise
  // upright.
  Pose frame;
  Vec2 size;
  Vec2 drawn_size;         ///< with a margin; 0 without bodies
  bool stretches = false;  ///< whether the width and the height can change separately
  bool is_wheel = false;   ///< which grows from its middle
  std::vector<Handle> all;
};

}  // namespace looplab
