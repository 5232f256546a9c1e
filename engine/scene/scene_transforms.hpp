// Edits that move or reshape a scene's bodies, and keep their joints, thrusters and actors in place
// on them. As in scene_edits.hpp, the result is not checked.
#pragma once

#include "engine/core/rect.hpp"
#include "engine/scene/scene_edits.hpp"

namespace looplab {

/// A turn about a point, and then a shift.
struct RigidTransform {
  Vec2 pivot;
  float turn = 0;
  Vec2 shift;

  Vec2 of_vector(Vec2 v) const { return turn == 0 ? v : rotate(v, direction(turn)); }
  Vec2 of_point(Vec2 p) const { return (turn == 0 ? p : pivot + of_vector(p - pivot)) + shift; }
  Pose of_pose(Pose pose) const { return {of_point(pose.position), pose.angle + turn}; }
};

/// Grows `box` to hold these shapes of a body at `pose`, as seen from a frame at `frame`.
void extend_box(std::optional<Rect>& box, std::span<const Shape> shapes, Pose pose,
                Pose frame = {});
/// Around those bodies where they start. None if the scene has none of them.
std::optional<Rect> box_around(const Scene& scene, const BodyIds& ids);

/// The nearest to `shift` that leaves the dynamic ones among them inside the walls, if they fit.
Vec2 shift_within_bounds(const Scene& scene, const BodyIds& ids, Vec2 shift);

/// What pins them rigidly to the world goes along. With `whole`, so do their springs and ropes.
void move_bodies(Scene& scene, const BodyIds& ids, const RigidTransform& motion,
                 bool whole = false);

/// A body with all that it carries, and the one hinge on which they hang.
struct Swing {
  BodyIds bodies;
  int hinge = 0;
};
/// None unless a hinge of the body leads to something that is fixed or heavier, and nothing else
/// holds it.
std::optional<Swing> swing_of(const Scene& scene, int body);
Vec2 pivot_of(const Scene& scene, const Swing& swing);
void swing_bodies(Scene& scene, const Swing& swing, float turn);

/// Stretches them away from the origin of `frame`, along its axes. The two factors are positive,
/// and may differ only for a body that has the frame's angle and no circle. A rigid joint to
/// another body stays where it is.
void resize_bodies(Scene& scene, const BodyIds& ids, Pose frame, Vec2 factors);

/// Swaps left and right about an upright line, and in their bindings too. No rigid joint may tie
/// them to another body.
void mirror_bodies(Scene& scene, const BodyIds& ids, float line_x);

/// Puts one end of a joint at a point of the world: 0 is that on its body, and 1 that on its base.
/// A rigid joint moves as a whole, and an axle takes its wheel along.
void move_anchor(Scene& scene, JointSpec& joint, std::size_t end, Vec2 to);

/// Makes one body of them, with their mass and linear momentum, their thrusters and their joints to
/// others. It is otherwise like the largest, whose id is returned. Throws `bad_value`.
int merge_bodies(Scene& scene, const BodyIds& ids);

}  // namespace looplab
