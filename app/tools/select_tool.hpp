// Select and Delete.
#pragma once

#include "app/tools/tool.hpp"

namespace looplab {

/// What a click would take, outlined.
inline Selection pick_selection(const ToolInput& input, ToolContext& context) {
  if (const int joint = context.live.joint_at(input.point, input.tolerance_m()); joint != 0) {
    const JointKind kind = find_joint(context.live.scene(), joint)->kind;
    context.preview.label =
        Text("{} {}", translated(joint_kind_names.at(static_cast<std::size_t>(kind))), joint);
    return {.joint = joint};
  }
  const std::vector<int> bodies = context.live.bodies_at(input.point, input.tolerance_m());
  if (bodies.empty()) return {};
  context.preview.body(context.live, bodies[0]);
  return {{bodies[0]}};
}

class SelectTool final : public Tool {
 public:
  void update(const ToolInput& input, ToolContext& context) override {
    Selection& selection = context.editor.selection;
    if (input.cancelled) {
      selection = at_press_;
    } else if (input.pressed) {
      at_press_ = selection;
      start_ = input.point;
      const Selection hit = pick_selection(input, context);
      before_ = input.shift ? selection.bodies : BodyIds();
      selection = {hit.joint != 0 ? BodyIds() : before_, hit.joint};
      for (const int id : hit.bodies) {
        if (selection.bodies.erase(id) == 0) selection.bodies.insert(id);
      }
    } else if ((input.held || input.released) &&
               length(input.point - start_) > input.tolerance_m()) {
      context.preview.shape(make_box(input.point - start_), {(input.point + start_) * 0.5F});
      selection = {context.live.bodies_in(start_, input.point)};
      selection.bodies.insert(before_.begin(), before_.end());
    } else if (input.over_scene) {
      pick_selection(input, context);
    }
  }

 private:
  Vec2 start_;
  Selection at_press_;
  BodyIds before_;
};

class DeleteTool final : public Tool {
 public:
  void update(const ToolInput& input, ToolContext& context) override {
    if (!input.over_scene) return;
    const Selection hit = pick_selection(input, context);
    if (!input.clicked() || hit.empty()) return;
    context.editor.selection = hit;
    context.editor.delete_selection();
  }
};

}  // namespace looplab
