#include "app/tools/select_tool.hpp"

#include "engine/core/error.hpp"
#include "engine/scene/convex_parts.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

using Reshaping = SelectTool::Reshaping;

/// With `copies`, the originals stay behind, and the copies follow the scene's other bodies.
Reshaping moving(const ToolContext& context, Vec2 start, Vec2 origin, bool copies) {
  const BodyIds& selected = context.editor.selection.bodies;
  const BodyIds ids = copies ? selected : with_joined(context.editor.scene(), selected, true);
  return {translated(copies ? "duplicate" : "move"), ids,
          [=, options = context.options, before = context.editor.shared_scene()](
              Scene& scene, const ToolInput& input) {
            const BodyIds moved = copies ? add_part(scene, part_of(scene, ids)) : ids;
            if (copies) std::ranges::copy(before->bodies, scene.bodies.begin());
            const Vec2 wanted = options.snapped(origin + input.point - start) - origin;
            const Vec2 shift = shift_within_bounds(scene, moved, wanted);
            move_bodies(scene, moved, {.shift = shift}, copies);
            return Text("{:.2f}, {:.2f} m", shift.x, shift.y);
          }};
}

/// An arm turns about its hinge, and anything else about its middle.
Reshaping rotating(const ToolContext& context, Vec2 start, Pose frame) {
  const BodyIds& selected = context.editor.selection.bodies;
  const BodyIds ids = with_joined(context.editor.scene(), selected, true);
  const auto swing =
      selected.size() == 1 ? swing_of(context.editor.scene(), *selected.begin()) : std::nullopt;
  return {"rotate", ids, [=, snaps = context.options.snap](Scene& scene, const ToolInput& input) {
            const Vec2 pivot = swing ? pivot_of(scene, *swing) : frame.position;
            const Vec2 from = start - pivot;
            const Vec2 to = input.point - pivot;
            const float angle = ToolOptions{.snap = snaps || input.shift}.snapped(
                frame.angle + std::atan2(cross(from, to), dot(from, to)), 15 * degree);
            if (swing) {
              swing_bodies(scene, *swing, angle - frame.angle);
            } else {
              move_bodies(scene, ids, {pivot, angle - frame.angle});
            }
            return Text("{:.0f}°", std::remainder(angle / degree, 360.0F));
          }};
}

/// The size after the handle on that `side` has been pulled by `pull`, in the handles' frame.
Vec2 pulled_size(const Handles& handles, Vec2 side, Vec2 pull, bool in_proportion,
                 const ToolOptions& options) {
  const auto allowed = [&](float metres) {
    constexpr float least_m = 0.05F;
    return std::max(options.snapped(metres), least_m);
  };
  const Vec2 size = handles.size;
  const Vec2 more = Vec2{side.x * pull.x, side.y * pull.y} * (handles.is_wheel ? 2.0F : 1.0F);
  if (!in_proportion) {
    return {side.x != 0 ? allowed(size.x + more.x) : size.x,
            side.y != 0 ? allowed(size.y + more.y) : size.y};
  }
  const Vec2 along{std::abs(side.x) * size.x, std::abs(side.y) * size.y};
  const float longer = std::max(size.x, size.y);
  return size * (allowed(longer * (1 + dot(more, along) / dot(along, along))) / longer);
}

Reshaping resizing(const ToolContext& context, Vec2 start, const Handles& handles, Vec2 side) {
  const BodyIds ids = context.editor.selection.bodies;
  const Vec2 opposite =
      Vec2{side.x * handles.size.x, side.y * handles.size.y} * (handles.is_wheel ? 0 : -0.5F);
  const Pose fixed{handles.frame.to_world(opposite), handles.frame.angle};
  return {"resize", with_joined(context.editor.scene(), ids, true),
          [=, options = context.options](Scene& scene, const ToolInput& input) {
            const bool in_proportion = input.shift || !handles.stretches;
            const Vec2 size =
                pulled_size(handles, side, fixed.to_local(input.point) - fixed.to_local(start),
                            in_proportion, options);
            const float wider = size.x / handles.size.x;
            resize_bodies(scene, ids, fixed,
                          {wider, in_proportion ? wider : size.y / handles.size.y});
            return Text("{:.2f} × {:.2f} m", size.x, size.y);
          }};
}

Reshaping moving_corner(const ToolContext& context, Vec2 start, Handle handle) {
  const int id = *context.editor.selection.bodies.begin();
  return {"move a corner", with_joined(context.editor.scene(), {id}, true),
          [=, options = context.options](Scene& scene, const ToolInput& input) {
            const Vec2 to = options.snapped(handle.point + input.point - start);
            BodySpec& body = *find_body(scene, id);
            body.shapes =
                with_corner_at(body.shapes, handle.outline, handle.index, body.pose.to_local(to));
            return Text("{:.2f}, {:.2f} m", to.x, to.y);
          }};
}

Reshaping moving_anchor(const ToolContext& context, Vec2 start, Handle handle) {
  const JointSpec& joint = *find_joint(context.editor.scene(), context.editor.selection.joint);
  return {"move an anchor", with_joined(context.editor.scene(), {joint.body, joint.base}, false),
          [=, id = joint.id, options = context.options](Scene& scene, const ToolInput& input) {
            const Vec2 to = options.snapped(handle.point + input.point - start);
            move_anchor(scene, *find_joint(scene, id), handle.index, to);
            return Text("{:.2f}, {:.2f} m", to.x, to.y);
          }};
}

Reshaping pulling(const ToolContext& context, Vec2 start, const Handles& handles,
                  const Handle& handle) {
  if (handle.kind == Handle::Kind::resize) return resizing(context, start, handles, handle.side);
  if (handle.kind == Handle::Kind::rotate) return rotating(context, start, handles.frame);
  return (handle.kind == Handle::Kind::corner ? moving_corner : moving_anchor)(context, start,
                                                                               handle);
}

/// The topmost selected body at the pointer, or 0.
int selected_under(const ToolInput& input, const ToolContext& context, float tolerance_m) {
  for (const int id : context.live.bodies_at(input.point, tolerance_m)) {
    if (context.editor.selection.bodies.contains(id)) return id;
  }
  return 0;
}

/// The frame's handles are near enough to a thin body to be taken by mistake, so it comes first.
const Handle* handle_under(const Handles& handles, const ToolInput& input,
                           const ToolContext& context) {
  const Handle* handle = handles.nearest(input.point, input.tolerance_m());
  const bool is_on_frame = handle != nullptr && handle->kind == Handle::Kind::resize;
  return is_on_frame && selected_under(input, context, 0) != 0 ? nullptr : handle;
}

/// The world moves only those bodies whose start an edit changes. One that was dragged back to its
/// old start must move too, so the world is told first that it started where it was taken from.
void return_to_starts(const Draft& draft, const Scene& posed, ToolContext& context) {
  Scene detour = context.editor.scene();
  for (std::size_t i = 0; i < posed.bodies.size(); ++i) {
    if (draft.held.contains(posed.bodies[i].id) &&
        detour.bodies[i].pose == draft.before->bodies[i].pose)
      detour.bodies[i].pose = posed.bodies[i].pose;
  }
  if (detour == context.editor.scene()) return;
  try {
    context.commands.insert(context.commands.end(),
                            {EditScene{checked(detour)}, EditScene{context.editor.shared_scene()}});
  } catch (const Error& problem) {  // it was on its way out of the bounds
    context.editor.report_problem(
        Text("Cannot {}: {}", TextView("move"), translated(problem.what())));
  }
}

void preview_pick(const ToolInput& input, ToolContext& context) {
  const Handles handles(context.live, context.editor.selection, input.pixel_m);
  if (const Handle* handle = handle_under(handles, input, context)) {
    constexpr std::array<TextView, 4> names{"Resize", "Rotate", "Corner", "Anchor"};
    context.preview.label = Text(names.at(static_cast<std::size_t>(handle->kind)));
    return;
  }
  const Selection hit = context.live.pick(input.point, input.tolerance_m());
  if (const JointSpec* joint = find_joint(context.live.scene(), hit.joint)) {
    context.preview.label = Text(
        "{} {}", translated(joint_kind_names.at(static_cast<std::size_t>(joint->kind))), joint->id);
  }
  for (const int id : hit.bodies) {
    if (!context.editor.selection.bodies.contains(id)) context.preview.body(context.live, id);
  }
}

}  // namespace

void SelectTool::update(const ToolInput& input, ToolContext& context) {
  Editor& editor = context.editor;
  if (input.pressed) press(input, context);
  // A key may have edited the scene in mid-drag.
  if (gesture_ != Gesture::none && (input.cancelled || editor.shared_scene() != edited_)) {
    if (input.cancelled) editor.selection = at_press_;
    gesture_ = Gesture::none;
    draft_.reset();
  }
  const bool has_moved = length(input.point - start_) > input.tolerance_m() / 2;
  if (gesture_ == Gesture::pressed && has_moved) gesture_ = Gesture::dragging;
  if (gesture_ == Gesture::dragging) drag(input, context);
  if (gesture_ == Gesture::band && has_moved) {
    context.preview.shape(make_box(input.point - start_), {(input.point + start_) * 0.5F});
    editor.selection = editor.present_part_of({context.live.bodies_in(start_, input.point)});
    editor.selection.bodies.insert(kept_.begin(), kept_.end());
  }
  if (input.released) release(context);

  if (gesture_ == Gesture::none && draft_ &&
      (editor.shared_scene() == draft_->before || &context.live.scene() != draft_->before.get()))
    draft_.reset();
  if (draft_) context.preview.draft = &*draft_;
  if (gesture_ == Gesture::none && !draft_ && input.over_scene && !input.by_touch)
    preview_pick(input, context);
}

void SelectTool::press(const ToolInput& input, ToolContext& context) {
  Editor& editor = context.editor;
  start_ = input.point;
  at_press_ = if_clicked_ = editor.selection;
  edited_ = editor.shared_scene();
  draft_.reset();
  reshaping_ = {};
  // The handles of a picture that is an edit behind may not fit the scene.
  const bool is_current = &context.live.scene() == edited_.get();
  const Handles handles(context.live, editor.selection, input.pixel_m);
  if (const Handle* handle = handle_under(handles, input, context)) {
    if (is_current) reshaping_ = pulling(context, start_, handles, *handle);
  } else {
    pick_at_press(input, context);
    if (gesture_ == Gesture::band) return;
  }
  gesture_ = reshaping_.apply ? Gesture::pressed : Gesture::none;
  posed_ = *edited_;
  context.live.take_poses(posed_, reshaping_.held);
}

void SelectTool::pick_at_press(const ToolInput& input, ToolContext& context) {
  Selection& selection = context.editor.selection;
  const Selection hit =
      context.editor.present_part_of(context.live.pick(input.point, input.tolerance_m()));
  if (hit.empty() || (input.shift && hit.joint == 0)) {
    kept_ = input.shift ? selection.bodies : BodyIds();
    selection = {kept_};
    for (const int id : hit.bodies) {
      if (selection.bodies.erase(id) == 0) selection.bodies.insert(id);
    }
    gesture_ = Gesture::band;
    return;
  }
  if_clicked_ = hit;
  int held = selected_under(input, context, input.tolerance_m());
  if (held == 0) {
    selection = hit;
    held = hit.bodies.empty() ? 0 : *hit.bodies.begin();
  }
  if (held != 0) {
    reshaping_ = moving(context, start_, context.live.pose_of(held)->position, input.ctrl);
    return;
  }
  const Handles handles(context.live, selection, input.pixel_m);
  if (const Handle* anchor = handles.nearest(input.point, input.tolerance_m()))
    reshaping_ = moving_anchor(context, start_, *anchor);
}

void SelectTool::drag(const ToolInput& input, ToolContext& context) {
  try {
    Scene scene = posed_;
    context.preview.label = reshaping_.apply(scene, input);
    BodyIds copies;
    for (const BodySpec& body : std::span(scene.bodies).subspan(posed_.bodies.size()))
      copies.insert(body.id);
    draft_ = {edited_, std::make_shared<const Scene>(std::move(scene)),
              copies.empty() ? reshaping_.held : copies};
  } catch (const Error& problem) {  // the last draft stands
    context.preview.label = Text(translated(problem.what()));
  }
}

void SelectTool::release(ToolContext& context) {
  Editor& editor = context.editor;
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (ended == Gesture::pressed) editor.selection = if_clicked_;
  if (ended != Gesture::dragging || !draft_) return;
  const bool is_accepted =
      editor.change(reshaping_.label, [&editor, &draft = *draft_](Scene& scene) {
        if (draft.after->bodies.size() > scene.bodies.size()) editor.selection = {draft.held};
        scene = *draft.after;
      });
  if (is_accepted) return_to_starts(*draft_, posed_, context);
}

}  // namespace looplab
