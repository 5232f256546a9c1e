#include "engine/scene/scene_transforms.hpp"

#include <algorithm>

#include "engine/core/error.hpp"

namespace looplab {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

Vec2 times(Vec2 v, Vec2 factors) { return {v.x * factors.x, v.y * factors.y}; }

/// The angle of a direction's mirror image.
float reflected(float angle) { return std::remainder(half_turn - angle, 2 * half_turn); }

Pose start_of(const Scene& scene, int body) {
  const BodySpec* spec = find_body(scene, body);
  return spec != nullptr ? spec->pose : Pose{};
}

/// Calls `visit` with each behaviour of an actor on one of those bodies.
template <class Visit>
void each_behaviour(Scene& scene, const BodyIds& ids, Visit visit) {
  for (ActorSpec& actor : scene.actors) {
    if (ids.contains(scene.bodies[actor.body].id))
      each_ticker(actor, [&](TickerSpec& ticker) { visit(ticker.behaviour); });
  }
}

void scale_shape(Shape& shape, Vec2 factors) {
  if (auto* circle = std::get_if<Circle>(&shape)) {
    *circle = {circle->radius * factors.y, times(circle->centre, factors)};
  } else if (const auto size = box_size(shape)) {
    shape = make_box(times(*size, {std::abs(factors.x), factors.y}));
  } else {
    std::vector<Vec2>& points = std::get<Polygon>(shape).points;
    for (Vec2& point : points) point = times(point, factors);
    if (factors.x < 0) std::ranges::reverse(points);
  }
}

/// What resizing and mirroring have in common: all points, and no angle. With `whole`, the far ends
/// of springs and ropes to the world go along.
void scale_points(Scene& scene, const BodyIds& ids, Pose frame, Vec2 factors, bool whole) {
  const auto in_world = [&](Vec2 p) { return frame.to_world(times(frame.to_local(p), factors)); };
  const BodyIndex index = index_by_id(scene);
  for (JointSpec& joint : scene.joints) {
    const bool world_follows =
        joint.base == 0 && ids.contains(joint.body) && (whole || joint.rigid());
    const bool both = world_follows || (ids.contains(joint.body) && ids.contains(joint.base));
    for (auto [id, anchor] :
         {std::pair{joint.body, &joint.anchor}, {joint.base, &joint.base_anchor}}) {
      if (!ids.contains(id)) continue;
      const Pose was = scene.bodies[index.at(id)].pose;
      *anchor = both || !joint.rigid()
                    ? times(*anchor, factors)
                    : Pose{in_world(was.position), was.angle}.to_local(was.to_world(*anchor));
    }
    if (world_follows) joint.base_anchor = in_world(joint.base_anchor);
    if (!both || !whole) continue;
    if (!joint.rigid()) joint.length *= factors.y;
    if (joint.kind == JointKind::slider && joint.limits)
      joint.limits = {joint.limits->low * factors.y, joint.limits->high * factors.y};
  }
  for (BodySpec& body : scene.bodies) {
    if (!ids.contains(body.id)) continue;
    body.pose.position = in_world(body.pose.position);
    for (Shape& shape : body.shapes) scale_shape(shape, factors);
    for (ThrusterSpec& thruster : body.thrusters) thruster.anchor = times(thruster.anchor, factors);
  }
  each_behaviour(scene, ids, [&](BehaviourSpec& behaviour) {
    if (auto* patrol = std::get_if<PatrolSpec>(&behaviour)) patrol->to = in_world(patrol->to);
    if (auto* emitter = std::get_if<EmitterSpec>(&behaviour))
      emitter->offset = in_world(frame.position + emitter->offset) - frame.position;
  });
}

void swap_left_and_right(Binding& binding) {
  constexpr std::array<std::array<std::string_view, 2>, 8> opposites{
      {{"Left", "Right"},
       {"A", "D"},
       {"Left Shift", "Right Shift"},
       {"Pad Left", "Pad Right"},
       {"Pad LB", "Pad RB"},
       {"Pad LT", "Pad RT"},
       {"Stick Left", "Stick Right"},
       {"Stick 2 Left", "Stick 2 Right"}}};
  for (const auto& [left_name, right_name] : opposites) {
    const Input left = input_named(left_name).value_or(0);
    const Input right = input_named(right_name).value_or(0);
    for (InputSet* inputs : {&binding.forward, &binding.back}) {
      const bool had_left = inputs->test(left);
      inputs->set(left, inputs->test(right)).set(right, had_left);
    }
  }
}

void mirror_angles(JointSpec& joint) {
  joint.angle = -joint.angle;
  swap_left_and_right(joint.binding);
  if (joint.kind == JointKind::slider) joint.direction = reflected(joint.direction);
  if (joint.kind != JointKind::hinge) return;
  if (joint.motor) joint.motor->speed = -joint.motor->speed;
  if (joint.limits) joint.limits = {-joint.limits->high, -joint.limits->low};
}

/// Gives `whole` the shapes and the thrusters of `part`, where they are in the world.
void take_over(BodySpec& whole, const BodySpec& part) {
  const auto moved = [&](Vec2 point) { return whole.pose.to_local(part.pose.to_world(point)); };
  for (Shape shape : part.shapes) {
    if (auto* circle = std::get_if<Circle>(&shape)) {
      circle->centre = moved(circle->centre);
    } else {
      for (Vec2& point : std::get<Polygon>(shape).points) point = moved(point);
    }
    whole.shapes.push_back(std::move(shape));
  }
  for (ThrusterSpec thruster : part.thrusters) {
    thruster.anchor = moved(thruster.anchor);
    if (thruster.turns_with_body) thruster.direction += part.pose.angle - whole.pose.angle;
    whole.thrusters.push_back(thruster);
  }
}

/// Makes the ends of `joint` that are on `part` hold `whole` instead.
void hand_over(JointSpec& joint, const BodySpec& part, const BodySpec& whole) {
  const float turn = joint.rigid() ? whole.pose.angle - part.pose.angle : 0;
  if (joint.body == part.id) {
    joint.body = whole.id;
    joint.anchor = whole.pose.to_local(part.pose.to_world(joint.anchor));
    joint.angle += turn;
  }
  if (joint.base == part.id) {
    joint.base = whole.id;
    joint.base_anchor = whole.pose.to_local(part.pose.to_world(joint.base_anchor));
    joint.angle -= turn;
    if (joint.kind == JointKind::slider) joint.direction -= turn;
  }
}

}  // namespace

void extend_box(std::optional<Rect>& box, std::span<const Shape> shapes, Pose pose, Pose frame) {
  const Vec2 origin = frame.to_local(pose.position);
  const Vec2 turn = direction(pose.angle - frame.angle);
  const auto add = [&](Vec2 local, float radius) {
    const Rect own = Rect::around(origin + rotate(local, turn), {2 * radius, 2 * radius});
    const Rect old = box.value_or(own);
    box = {{std::min(old.min.x, own.min.x), std::min(old.min.y, own.min.y)},
           {std::max(old.max.x, own.max.x), std::max(old.max.y, own.max.y)}};
  };
  for (const Shape& shape : shapes) {
    if (const auto* circle = std::get_if<Circle>(&shape)) {
      add(circle->centre, circle->radius);
    } else {
      for (const Vec2 point : std::get<Polygon>(shape).points) add(point, 0);
    }
  }
}

std::optional<Rect> box_around(const Scene& scene, const BodyIds& ids) {
  std::optional<Rect> box;
  for (const BodySpec& body : scene.bodies) {
    if (ids.contains(body.id)) extend_box(box, body.shapes, body.pose);
  }
  return box;
}

Vec2 shift_within_bounds(const Scene& scene, const BodyIds& ids, Vec2 shift) {
  std::optional<Rect> box;
  for (const BodySpec& body : scene.bodies) {
    if (body.type == BodyType::dynamic && ids.contains(body.id))
      extend_box(box, body.shapes, body.pose);
  }
  if (!box) return shift;
  const Vec2 least = scene.bounds.size * -0.5F - box->min;
  const Vec2 most = scene.bounds.size * 0.5F - box->max;
  return {least.x <= most.x ? std::clamp(shift.x, least.x, most.x) : shift.x,
          least.y <= most.y ? std::clamp(shift.y, least.y, most.y) : shift.y};
}

void move_bodies(Scene& scene, const BodyIds& ids, const RigidTransform& motion, bool whole) {
  for (BodySpec& body : scene.bodies) {
    if (ids.contains(body.id)) body.pose = motion.of_pose(body.pose);
  }
  for (JointSpec& joint : scene.joints) {
    if (joint.base != 0 || !ids.contains(joint.body) || !(joint.rigid() || whole)) continue;
    joint.base_anchor = motion.of_point(joint.base_anchor);
    if (joint.rigid()) joint.angle += motion.turn;
    if (joint.kind == JointKind::slider) joint.direction += motion.turn;
  }
  each_behaviour(scene, ids, [&](BehaviourSpec& behaviour) {
    if (auto* patrol = std::get_if<PatrolSpec>(&behaviour))
      patrol->to = motion.of_point(patrol->to);
    if (auto* emitter = std::get_if<EmitterSpec>(&behaviour)) {
      emitter->velocity = motion.of_vector(emitter->velocity);
      emitter->offset = motion.of_vector(emitter->offset);
    }
  });
}

std::optional<Swing> swing_of(const Scene& scene, int body) {
  constexpr int most_tried = 16;
  int tried = 0;
  std::optional<Swing> best;
  float heaviest = 0;
  for (const JointSpec& hinge : scene.joints) {
    if (hinge.kind != JointKind::hinge || (hinge.body != body && hinge.base != body)) continue;
    if (++tried > most_tried) return std::nullopt;
    Scene cut{.joints = scene.joints};
    std::erase_if(cut.joints, [&](const JointSpec& joint) { return joint.id == hinge.id; });
    const auto load_of = [&](const BodyIds& side) {
      const auto pins = [&](const JointSpec& joint) {
        return joint.rigid() && joint.base == 0 && side.contains(joint.body);
      };
      if (side.contains(0) || !all_dynamic(scene, side) || std::ranges::any_of(cut.joints, pins))
        return HUGE_VALF;
      float mass = 0;
      for (const BodySpec& each : scene.bodies) mass += side.contains(each.id) ? mass_of(each) : 0;
      return mass;
    };
    const BodyIds own = with_joined(cut, {body}, true);
    const float holder =
        load_of(with_joined(cut, {hinge.body == body ? hinge.base : hinge.body}, true));
    if (holder <= std::max(load_of(own), heaviest)) continue;
    heaviest = holder;
    best = {own, hinge.id};
  }
  return best;
}

Vec2 pivot_of(const Scene& scene, const Swing& swing) {
  const JointSpec& hinge = *find_joint(scene, swing.hinge);
  return start_of(scene, hinge.body).to_world(hinge.anchor);
}

void swing_bodies(Scene& scene, const Swing& swing, float turn) {
  const JointSpec hinge = *find_joint(scene, swing.hinge);
  move_bodies(scene, swing.bodies, {pivot_of(scene, swing), turn});
  *find_joint(scene, swing.hinge) = hinge;  // its limits stay where they were
}

void resize_bodies(Scene& scene, const BodyIds& ids, Pose frame, Vec2 factors) {
  scale_points(scene, ids, frame, factors, ids.size() > 1);
}

void mirror_bodies(Scene& scene, const BodyIds& ids, float line_x) {
  scale_points(scene, ids, {{line_x, 0}}, {-1, 1}, true);
  for (BodySpec& body : scene.bodies) {
    if (!ids.contains(body.id)) continue;
    body.pose.angle = -body.pose.angle;
    body.velocity.x = -body.velocity.x;
    body.spin = -body.spin;
    for (ThrusterSpec& thruster : body.thrusters) {
      thruster.direction = reflected(thruster.direction);
      swap_left_and_right(thruster.binding);
    }
  }
  for (JointSpec& joint : scene.joints) {
    if (joint.rigid() && ids.contains(joint.body)) mirror_angles(joint);
  }
  each_behaviour(scene, ids, [](BehaviourSpec& behaviour) {
    if (auto* motor = std::get_if<MotorSpec>(&behaviour)) motor->spin = -motor->spin;
    if (auto* emitter = std::get_if<EmitterSpec>(&behaviour))
      emitter->velocity.x = -emitter->velocity.x;
  });
}

void move_anchor(Scene& scene, JointSpec& joint, std::size_t end, Vec2 to) {
  const Pose body = start_of(scene, joint.body);
  const Pose base = start_of(scene, joint.base);
  const Vec2 on_body = body.to_world(joint.anchor);
  const Vec2 on_base = base.to_world(joint.base_anchor);
  if (!joint.rigid()) {
    // It stays as stretched or as slack as it was.
    const float longer = length(to - (end == 0 ? on_base : on_body)) - length(on_body - on_base);
    joint.length = std::max(joint.length + longer, smallest_size_m);
    (end == 0 ? joint.anchor : joint.base_anchor) = (end == 0 ? body : base).to_local(to);
    return;
  }
  const Vec2 shift = to - on_body;
  const BodySpec* wheel = wheel_on(scene, joint);
  const auto holds_wheel = [&](const JointSpec& other) {
    return other.rigid() && (other.body == wheel->id || other.base == wheel->id);
  };
  const int carried =
      wheel != nullptr && std::ranges::count_if(scene.joints, holds_wheel) == 1 ? wheel->id : -1;
  if (joint.body != carried) joint.anchor = body.to_local(to);
  if (joint.base != carried) joint.base_anchor = base.to_local(on_base + shift);
  if (BodySpec* moved = find_body(scene, carried))
    moved->pose.position = moved->pose.position + shift;
}

int merge_bodies(Scene& scene, const BodyIds& ids) {
  std::vector<BodySpec> parts;
  std::ranges::copy_if(scene.bodies, std::back_inserter(parts),
                       [&](const BodySpec& body) { return ids.contains(body.id); });
  if (parts.size() < 2) throw Error(ErrorCode::bad_value, "select at least two bodies");
  BodySpec whole = *std::ranges::max_element(
      parts, {}, [](const BodySpec& body) { return mass_of(body) / body.material.density; });
  std::erase_if(scene.joints, [&](const JointSpec& joint) {
    return ids.contains(joint.body) && ids.contains(joint.base);
  });

  float mass = 0;
  Vec2 momentum;
  for (const BodySpec& part : parts) {
    mass += mass_of(part);
    momentum = momentum + part.velocity * mass_of(part);
    if (part.id == whole.id) continue;
    take_over(whole, part);
    for (JointSpec& joint : scene.joints) hand_over(joint, part, whole);
    if (scene.camera && scene.camera->follow == part.id) scene.camera->follow = whole.id;
  }
  const auto is_denser_or_lighter = [&](const BodySpec& part) {
    return part.material.density != whole.material.density;
  };
  if (std::ranges::any_of(parts, is_denser_or_lighter))
    whole.material.density *= mass / mass_of(whole);
  whole.velocity = momentum * (1 / mass);

  BodyIds absorbed = ids;
  absorbed.erase(whole.id);
  if (std::ranges::any_of(scene.actors, [&](const ActorSpec& actor) {
        return absorbed.contains(scene.bodies[actor.body].id);
      }))
    throw Error(ErrorCode::bad_value, "an emitter or an actor would be lost; weld it instead");
  for (ActorSpec& actor : scene.actors) {
    each_ticker(actor, [&](TickerSpec& ticker) {
      auto* follow = std::get_if<FollowSpec>(&ticker.behaviour);
      if (follow != nullptr && absorbed.contains(scene.bodies[follow->leader].id))
        follow->leader = index_by_id(scene).at(whole.id);
    });
  }
  remove_bodies(scene, absorbed);
  return (*find_body(scene, whole.id) = whole).id;
}

}  // namespace looplab
