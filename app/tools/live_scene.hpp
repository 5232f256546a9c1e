// A scene's own bodies and joints where a picture shows them. It must not outlive the picture.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/scene/scene_transforms.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

struct Selection {
  BodyIds bodies;
  int joint = 0;  ///< only with no bodies

  bool empty() const { return bodies.empty() && joint == 0; }
};

class LiveScene {
 public:
  explicit LiveScene(const Picture& picture);

  /// The version that the picture shows, which can be a step behind the editor's.
  const Scene& scene() const { return *picture_.snapshot->geometry->scene; }
  // None or null for a body that has escaped. The world, 0, has a pose too.
  std::optional<Pose> pose_of(int body) const;
  const BodySpec* spec_of(int body) const;
  /// As seen from `frame`. None if all have escaped.
  std::optional<Rect> box_around(const BodyIds& ids, Pose frame = {}) const;
  /// At its body, and at its base.
  std::optional<std::array<Vec2, 2>> ends_of(const JointSpec& joint) const;

  /// Those under `point`, the topmost first; failing that, the nearest within `tolerance_m`.
  std::vector<int> bodies_at(Vec2 point, float tolerance_m) const;
  /// Those whose origin is in the box with these two corners.
  BodyIds bodies_in(Vec2 corner, Vec2 opposite) const;
  /// 0 if none is within `tolerance_m`.
  int joint_at(Vec2 point, float tolerance_m) const;

  /// What a click there would select.
  Selection pick(Vec2 point, float tolerance_m) const;

  /// Makes those bodies start where they are now, unless an actor drives them or `target` has moved
  /// them.
  void take_poses(Scene& target, const BodyIds& ids) const;
  /// Makes all start where and as fast as they are now. Those that have escaped are removed, but
  /// not a sensor that has been collected.
  void take_state(Scene& target) const;

 private:
  const BodyView* view_of(int body) const;

  Picture picture_;
  std::unordered_map<int, const BodyView*> views_;
};

}  // namespace looplab
