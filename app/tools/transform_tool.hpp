// Move, Rotate and Duplicate. The world runs on during the gesture, so they work on the picture as
// it was at the press.
#pragma once

#include "app/tools/tool.hpp"

namespace looplab {

enum class TransformKind { move, rotate, duplicate };

class TransformTool final : public Tool {
 public:
  explicit TransformTool(TransformKind kind) : kind_(kind) {}

  void update(const ToolInput& input, ToolContext& context) override {
    if (input.cancelled) live_.reset();
    if (!live_) {
      const std::vector<int> under = context.live.bodies_at(input.point, input.tolerance_m());
      if (under.empty() || !input.over_scene) return;
      context.preview.body(context.live, under[0]);
      if (input.pressed) begin_drag(under[0], input.point, context);
      return;
    }
    const RigidTransform motion = motion_to(input.point, context.options);
    for (const int id : bodies_) context.preview.body(*live_, id, motion);
    context.preview.label = kind_ == TransformKind::rotate
                                ? Text("{:.0f}°", motion.turn / degree)
                                : Text("{:.2f}, {:.2f} m", motion.shift.x, motion.shift.y);
    if (input.held) return;
    if (length(input.point - start_) > input.pixel_m * 2) end_drag(motion, context.editor);
    live_.reset();
  }

 private:
  void begin_drag(int body, Vec2 point, ToolContext& context) {
    Selection& selection = context.editor.selection;
    if (!selection.bodies.contains(body)) selection = {{body}};
    snapshot_ = *context.picture.snapshot;
    picture_ = {&snapshot_, context.picture.blend};
    live_.emplace(picture_);
    bodies_ = with_joined(context.editor.scene(), selection.bodies, true);
    start_ = point;
    held_at_ = live_->pose_of(body)->position;
    middle_ = {};
    for (const int id : bodies_)
      middle_ = middle_ + live_->pose_of(id).value_or(Pose{held_at_}).position *
                              (1 / static_cast<float>(bodies_.size()));
  }

  RigidTransform motion_to(Vec2 point, const ToolOptions& options) const {
    if (kind_ != TransformKind::rotate)
      return {.shift = options.snapped(held_at_ + point - start_) - held_at_};
    const Vec2 from = start_ - middle_;
    const Vec2 to = point - middle_;
    return {middle_, options.snapped(std::atan2(cross(from, to), dot(from, to)), 15 * degree)};
  }

  void end_drag(const RigidTransform& motion, Editor& editor) const {
    if (kind_ == TransformKind::duplicate) {
      editor.duplicate_selection(picture_, motion.shift);
      return;
    }
    editor.change(translated(kind_ == TransformKind::move ? "move" : "rotate"), [&](Scene& scene) {
      live_->take_poses(scene, bodies_);
      move_bodies(scene, bodies_, motion);
    });
  }

  TransformKind kind_;
  Snapshot snapshot_;
  Picture picture_;
  std::optional<LiveScene> live_;  ///< during a gesture
  BodyIds bodies_;
  Vec2 start_;
  Vec2 held_at_;
  Vec2 middle_;
};

}  // namespace looplab
