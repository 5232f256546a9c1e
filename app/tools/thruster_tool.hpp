// Puts a thruster on a body.
#pragma once

#include "app/tools/tool.hpp"
#include "engine/core/error.hpp"

namespace looplab {

class ThrusterTool final : public Tool {
 public:
  void update(const ToolInput& input, ToolContext& context) override {
    if (!input.over_scene && !input.held && !input.released) return;
    const LiveScene& live = context.live;
    const Vec2 point = context.options.snapped(input.point);
    if (input.pressed || !(input.held || input.released)) {
      const std::vector<int> under = live.bodies_at(input.point, input.tolerance_m());
      body_ = under.empty() ? 0 : under[0];
      anchor_ = live.pose_of(body_).value_or(Pose{}).to_local(point);
    }
    const std::optional<Pose> pose = live.pose_of(body_);
    if (!pose) return;  // it escaped meanwhile

    const Vec2 start = pose->to_world(anchor_);
    const Vec2 drag = length(point - start) > input.tolerance_m() ? point - start : Vec2{0, 1};
    const float angle = context.options.snapped(std::atan2(drag.y, drag.x), 15 * degree);
    const Vec2 tip = start + direction(angle) * length(drag);
    context.preview.body(live, body_);
    context.preview.line(start, tip);
    for (const float barb : {-2.6F, 2.6F})
      context.preview.line(tip, tip + direction(angle + barb) * input.tolerance_m());
    if (!input.released) return;

    context.editor.change("add a thruster", [&](Scene& scene) {
      BodySpec* body = find_body(scene, body_);
      if (body == nullptr || body->type != BodyType::dynamic)
        throw Error(ErrorCode::bad_value, "it needs a dynamic body of the scene's own");
      add_thruster(scene, *body, anchor_, angle - pose->angle);
      context.editor.selection = {{body_}};
    });
  }

 private:
  int body_ = 0;
  Vec2 anchor_;
};

}  // namespace looplab
