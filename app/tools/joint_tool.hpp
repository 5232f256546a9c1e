// The five joints.
#pragma once

#include <utility>

#include "app/tools/tool.hpp"
#include "engine/core/error.hpp"

namespace looplab {

/// A point that stays with its body while the world runs. Body 0 is the world.
struct JointEnd {
  int body = 0;
  Vec2 anchor;
};

class JointTool final : public Tool {
 public:
  explicit JointTool(JointKind kind) : kind_(kind) {}

  void update(const ToolInput& input, ToolContext& context) override {
    if (!input.over_scene && !input.held && !input.released) return;
    const LiveScene& live = context.live;
    Vec2 point = context.options.snapped(input.point);
    std::vector<int> under = live.bodies_at(input.point, input.tolerance_m());
    under.resize(2);
    if (kind_ == JointKind::hinge) aim_at_axle(live, input.point, under, point);
    const auto end_on = [&](int body) {
      return JointEnd{body, live.pose_of(body)->to_local(point)};
    };

    const bool rigid = JointSpec{.kind = kind_}.rigid();
    if (input.pressed || !(input.held || input.released))
      ends_ = {end_on(under[0]), end_on(under[1])};
    if (!rigid) ends_[1] = end_on(under[0] != ends_[0].body ? under[0] : under[1]);
    const std::optional<Pose> first = live.pose_of(ends_[0].body);
    if (!first || !live.pose_of(ends_[1].body)) return;  // it escaped meanwhile

    const Vec2 start = first->to_world(ends_[0].anchor);
    for (const JointEnd& end : ends_) context.preview.body(live, end.body);
    context.preview.shape(Circle{input.tolerance_m()}, {start});
    if (!rigid) context.preview.line(start, point);
    if (kind_ == JointKind::slider) context.preview.line(start * 2 - point, point);
    if (input.released) join(point - start, input.tolerance_m(), context);
  }

 private:
  /// The nearest to its middle that it overlaps, or 0. Wheels are often drawn just below a chassis.
  static int body_under_wheel(const LiveScene& live, const BodySpec& wheel, Vec2 middle) {
    for (const float share : {0.3F, 0.6F, 0.9F}) {
      for (int spoke = 0; spoke < 8; ++spoke) {
        const Vec2 offset =
            direction(static_cast<float>(spoke) * 45 * degree) * (share * reach(wheel.shapes[0]));
        for (const int id : live.bodies_at(middle + offset, 0)) {
          if (id != wheel.id && !live.spec_of(id)->sensor) return id;
        }
      }
    }
    return 0;
  }

  /// A hinge near the middle of a wheel goes exactly there, or the wheel would wobble. The wheel
  /// becomes the joint's body, whose turning a motor's speed describes.
  static void aim_at_axle(const LiveScene& live, Vec2 pointer, std::vector<int>& under,
                          Vec2& point) {
    for (int& id : under) {
      const BodySpec* body = live.spec_of(id);
      if (body == nullptr) continue;
      const Pose pose = *live.pose_of(id);
      if (!is_axle_of({.body = id, .anchor = pose.to_local(pointer)}, *body)) continue;
      point = pose.position;
      std::swap(id, under[0]);
      if (under[1] == 0) under[1] = body_under_wheel(live, *body, point);
      return;
    }
  }

  void join(Vec2 drag, float tolerance_m, ToolContext& context) {
    const LiveScene& live = context.live;
    const std::string_view name = joint_kind_names.at(static_cast<std::size_t>(kind_));
    context.editor.change(Text("add a {}", translated(name)), [&](Scene& scene) {
      if (ends_[0].body == 0) std::swap(ends_[0], ends_[1]);
      if (ends_[0].body == 0)
        throw Error(ErrorCode::bad_value, "it needs a body of the scene's own under one end");
      const Pose body = *live.pose_of(ends_[0].body);
      const Pose base = *live.pose_of(ends_[1].body);
      const Vec2 point = body.to_world(ends_[0].anchor);
      const bool rigid = JointSpec{.kind = kind_}.rigid();
      if (!rigid && length(drag) < tolerance_m)
        throw Error(ErrorCode::bad_value, "drag from one end to the other");

      JointSpec joint =
          joint_between(kind_, body, point, base, rigid ? point : base.to_world(ends_[1].anchor));
      joint.body = ends_[0].body;
      joint.base = ends_[1].body;
      if (kind_ == JointKind::slider && length(drag) >= tolerance_m)
        joint.direction = std::atan2(drag.y, drag.x) - base.angle;
      if (kind_ == JointKind::spring) joint.damping = 0.2F;
      // The joint is at rest now, so this is how its bodies must start.
      live.take_poses(scene, with_joined(scene, {joint.body, joint.base}, false));
      context.editor.selection = {.joint = add_joint(scene, joint)};
    });
  }

  JointKind kind_;
  std::array<JointEnd, 2> ends_;
};

}  // namespace looplab
