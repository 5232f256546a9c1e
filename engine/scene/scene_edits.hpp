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

bool all_dynamic(const Scene& scene, const BodyIds& ids);
/// In kg, if it were dynamic.
float mass_of(const BodySpec& body);
/// The body's shape, if that is one circle around its origin.
const Circle* wheel_of(const BodySpec& body);
/// Whether it is a hinge near the middle of a wheel. `body` is one of its two.
bool is_axle_of(const JointSpec& joint, const BodySpec& body);
/// Null if the joint is no axle.
const BodySpec* wheel_on(const Scene& scene, const JointSpec& joint);

// These return the new id.
int add_body(Scene& scene, BodySpec body);
int add_joint(Scene& scene, JointSpec joint);
/// A static nozzle that makes balls.
int add_emitter(Scene& scene, Vec2 place, Vec2 velocity);

/// A push that can lift the body twice over, bound to the first key that the scene has free.
void add_thruster(const Scene& scene, BodySpec& body, Vec2 anchor, float direction);
/// What a new motor starts as. A wheel's rolls it to the right, with a strength that suits the
/// vehicle's weight.
JointMotor usual_motor(const Scene& scene, const JointSpec& joint);
/// What a new sensor starts as.
inline SensorSpec counting_sensor() { return {.name = "Count"}; }

/// With their joints and actors, and the camera if it follows one of them.
void remove_bodies(Scene& scene, const BodyIds& ids);

/// A scene of only those bodies, with their actors and the joints among them and to the world.
Scene part_of(const Scene& scene, const BodyIds& ids);
/// Adds the bodies, joints and actors of `part`, and returns the bodies' new ids.
BodyIds add_part(Scene& scene, const Scene& part);

/// Those bodies, and all that a chain of joints ties to them.
BodyIds with_joined(const Scene& scene, BodyIds ids, bool rigid_only);

}  // namespace looplab
