#include "app/tools/handles.hpp"

#include "engine/scene/convex_parts.hpp"

namespace looplab {
namespace {

void add_corners(const BodySpec& body, Pose pose, std::vector<Handle>& all) {
  if (body.shapes.size() == 1 && box_size(body.shapes[0])) return;  // it stays a box
  const std::vector<std::vector<Vec2>> outlines = outlines_of(body.shapes);
  for (std::size_t outline = 0; outline < outlines.size(); ++outline) {
    for (std::size_t i = 0; i < outlines[outline].size(); ++i)
      all.push_back({Handle::Kind::corner, pose.to_world(outlines[outline][i]), {}, outline, i});
  }
}

}  // namespace

Handles::Handles(const LiveScene& live, const Selection& selection, float pixel_m) {
  if (const JointSpec* joint = find_joint(live.scene(), selection.joint)) {
    const auto ends = live.ends_of(*joint);
    for (std::size_t end = 0; ends && end < (joint->rigid() ? 1U : 2U); ++end)
      all.push_back({.kind = Handle::Kind::anchor, .point = ends->at(end), .index = end});
    return;
  }
  const BodySpec* only =
      selection.bodies.size() == 1 ? live.spec_of(*selection.bodies.begin()) : nullptr;
  const Pose pose = only != nullptr ? *live.pose_of(only->id) : Pose{};
  is_wheel = only != nullptr && wheel_of(*only) != nullptr;
  stretches = only != nullptr && std::ranges::all_of(only->shapes, [](const Shape& shape) {
                return std::holds_alternative<Polygon>(shape);
              });
  frame.angle = pose.angle;
  const std::optional<Rect> box = live.box_around(selection.bodies, frame);
  if (!box) return;
  frame.position = frame.to_world(box->centre());
  size = box->size();
  drawn_size = size + Vec2{20, 20} * pixel_m;

  for (const Vec2 side :
       {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
    if (stretches || side.x * side.y != 0) {
      all.push_back({Handle::Kind::resize,
                     frame.to_world({side.x * drawn_size.x / 2, side.y * drawn_size.y / 2}), side});
    }
  }
  all.push_back({Handle::Kind::rotate, frame.to_world({0, drawn_size.y / 2 + 24 * pixel_m})});
  // On a small body they would leave nothing to drag it by.
  if (only != nullptr && length(size) > 40 * pixel_m) add_corners(*only, pose, all);
}

const Handle* Handles::nearest(Vec2 point, float tolerance_m) const {
  const auto distance = [point](const Handle& handle) { return length(handle.point - point); };
  const auto found = std::ranges::min_element(all, {}, distance);
  return found != all.end() && distance(*found) <= tolerance_m ? &*found : nullptr;
}

}  // namespace looplab
