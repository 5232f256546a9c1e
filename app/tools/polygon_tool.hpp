// Polygon: a click for each corner.
#pragma once

#include <utility>

#include "app/tools/tool.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/convex_parts.hpp"

namespace looplab {

class PolygonTool final : public Tool {
 public:
  void update(const ToolInput& input, ToolContext& context) override {
    const Vec2 point = context.options.snapped(input.point);
    const auto near = [&](Vec2 corner) { return length(corner - point) < input.tolerance_m(); };
    const bool at_an_end = !corners_.empty() && (near(corners_.front()) || near(corners_.back()));
    const bool can_close = corners_.size() >= 3;

    for (std::size_t i = 1; i < corners_.size(); ++i)
      context.preview.line(corners_[i - 1], corners_[i]);
    if (!corners_.empty() && (input.over_scene || !input.by_touch))
      context.preview.line(corners_.back(), point);
    if (input.over_scene || !corners_.empty()) {
      context.preview.shape(Circle{input.tolerance_m()},
                            {corners_.empty() ? point : corners_.front()});
    }
    if (at_an_end && can_close && !input.by_touch) context.preview.label = Text("Click to close");

    if (input.clicked() && !at_an_end) corners_.push_back(point);
    if (corners_.size() == most_outline_points ||
        (can_close && (input.enter || (input.clicked() && at_an_end))))
      close(context.editor);
  }

 private:
  void close(Editor& editor) {
    std::vector<Vec2> outline = std::exchange(corners_, {});
    Vec2 middle;
    for (const Vec2 corner : outline)
      middle = middle + corner * (1 / static_cast<float>(outline.size()));
    for (Vec2& corner : outline) corner = corner - middle;
    try {
      const std::vector<Polygon> parts = convex_parts(outline);
      place_body(editor, "add a polygon",
                 {.pose = {middle}, .shapes = {parts.begin(), parts.end()}});
    } catch (const Error& problem) {
      editor.report_problem(Text("Cannot add a polygon: {}", verbatim(problem.what())));
    }
  }

  std::vector<Vec2> corners_;
};

}  // namespace looplab
