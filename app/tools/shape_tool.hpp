// The tools that make a body with one drag, or one of a usual size with a click.
#pragma once

#include <algorithm>

#include "app/tools/tool.hpp"

namespace looplab {

enum class ShapeKind { circle, box, wall, cannon, sensor, emitter };

class ShapeTool final : public Tool {
 public:
  explicit ShapeTool(ShapeKind kind) : kind_(kind) {}

  void update(const ToolInput& input, ToolContext& context) override {
    const Vec2 point = context.options.snapped(input.point);
    if (input.pressed || !(input.held || input.released)) start_ = point;
    if (!input.over_scene && !input.held && !input.released) return;

    const bool dragged = length(point - start_) > input.tolerance_m() / 2;
    const BodySpec body =
        body_for(dragged ? std::optional(point - start_) : std::nullopt, context.preview.label);
    context.preview.shape(body.shapes[0], body.pose);
    if (kind_ == ShapeKind::cannon || kind_ == ShapeKind::emitter) preview_flight(body, context);
    if (!input.held) context.preview.label = {};
    if (!input.released) return;

    Editor& editor = context.editor;
    if (kind_ == ShapeKind::emitter) {
      editor.change("add an emitter", [&](Scene& scene) {
        editor.selection = {{add_emitter(scene, start_, body.velocity)}};
      });
    } else {
      constexpr std::array<TextView, 5> labels{"add a circle", "add a box", "add a wall",
                                               "fire a bullet", "add a sensor"};
      place_body(editor, labels.at(static_cast<std::size_t>(kind_)), body);
    }
  }

 private:
  static constexpr float least_m = 0.1F;
  static constexpr float speed_per_metre = 5;

  BodySpec body_for(std::optional<Vec2> drag, Text& label) const {
    BodySpec body{.pose = {start_}};
    if (kind_ == ShapeKind::circle) {
      const float radius = std::max(drag ? length(*drag) : 0.5F, least_m / 2);
      body.shapes = {Circle{radius}};
      label = Text("{:.2f} m", radius);
    } else if (kind_ == ShapeKind::box || kind_ == ShapeKind::sensor) {
      const Vec2 size =
          drag ? Vec2{std::max(std::abs(drag->x), least_m), std::max(std::abs(drag->y), least_m)}
               : Vec2{1, 1};
      body.pose.position = start_ + drag.value_or(Vec2{}) * 0.5F;
      body.shapes = {make_box(size)};
      if (kind_ == ShapeKind::sensor) {
        body.type = BodyType::fixed;
        body.sensor = counting_sensor();
      }
      label = Text("{:.2f} × {:.2f} m", size.x, size.y);
    } else if (kind_ == ShapeKind::wall) {
      const Vec2 run = drag.value_or(Vec2{4, 0});
      body.type = BodyType::fixed;
      body.pose = {start_ + drag.value_or(Vec2{}) * 0.5F, std::atan2(run.y, run.x)};
      body.shapes = {make_box({std::max(length(run), least_m), 0.2F})};
      label = Text("{:.2f} m", length(run));
    } else {
      body.velocity =
          drag.value_or(Vec2{kind_ == ShapeKind::cannon ? 4.0F : 1.0F, 0}) * speed_per_metre;
      body.bullet = true;
      body.material.density = 8;
      body.shapes = {Circle{0.25F}};
      label = Text("{:.1f} m/s", length(body.velocity));
    }
    return body;
  }

  /// The first second, dashed.
  static void preview_flight(const BodySpec& body, ToolContext& context) {
    const auto at = [&](int twentieths) {
      const float time = static_cast<float>(twentieths) / 20;
      return body.pose.position + body.velocity * time +
             context.editor.scene().gravity * (time * time / 2);
    };
    for (int i = 0; i < 20; i += 2) context.preview.line(at(i), at(i + 1));
  }

  ShapeKind kind_;
  Vec2 start_;
};

}  // namespace looplab
