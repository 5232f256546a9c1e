// Changes to a scene that must keep its parts consistent. Bodies and joints are named by id, and an
// id that is not there is ignored. The result is not checked: see `checked` in scene_file.hpp.
#pragma once

#include <set>

#include "engine/scene/scene.hpp"

namespace looplab {

using BodyIds = std::set<int>;

// Null if there is none.
BodySpec* find_body(Scene& scene, int id);
const BodySpec* find_body(const Scene& scene, int id);
JointSpec* find_joint(Scene& scene, int id);
const JointSpec* find_joint(const Scene& scene, int id);
/// The ticker on that body that emits, or null.
TickerSpec* find_emitter(Scene& scene, int body);
const TickerSpec* find_emitter(const Scene& scene, int body);

// These return the new id.
int add_body(Scene& scene, BodySpec body);
int add_joint(Scene& scene, JointSpec joint);
/// A static nozzle that makes balls.
int add_emitter(Scene& scene, Vec2 place, Vec2 velocity);

/// A push that can lift the body twice over, bound to the first key that the scene has free.
void add_thruster(const Scene& scene, BodySpec& body, Vec2 anchor, float direction);
/// What a new sensor starts as.
inline SensorSpec counting_sensor() { return {.name = "Count"}; }

/// With their joints and actors, and the camera if it follows one of them.
void remove_bodies(Scene& scene, const BodyIds& ids);
/// Copies them in place, with their actors and the joints among them and to the world.
BodyIds duplicate_bodies(Scene& scene, const BodyIds& ids);

/// Those bodies, and all that a chain of joints ties to them.
BodyIds with_joined(const Scene& scene, BodyIds ids, bool rigid_only);

/// A turn about a point, and then a shift.
struct RigidTransform {
  Vec2 pivot;
  float turn = 0;
  Vec2 shift;

  Vec2 of_vector(Vec2 v) const { return turn == 0 ? v : rotate(v, direction(turn)); }
  Vec2 of_point(Vec2 p) const { return (turn == 0 ? p : pivot + of_vector(p - pivot)) + shift; }
  Pose of_pose(Pose pose) const { return {of_point(pose.position), pose.angle + turn}; }
};

/// What pins them rigidly to the world goes along. With `whole`, so do their springs and ropes.
void move_bodies(Scene& scene, const BodyIds& ids, const RigidTransform& motion,
                 bool whole = false);

}  // namespace looplab
