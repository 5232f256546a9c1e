#include "app/tools/selection_edits.hpp"

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {

void SelectionEdits::select_all() {
  editor_.selection = {};
  for (const BodySpec& body : editor_.scene().bodies) editor_.selection.bodies.insert(body.id);
}

void SelectionEdits::select_joined() {
  editor_.selection = {with_joined(editor_.scene(), editor_.selection.bodies, false)};
}

Scene SelectionEdits::selected_part() const {
  Scene part = part_of(editor_.scene(), editor_.selection.bodies);
  live_.take_poses(part, editor_.selection.bodies);
  return part;
}

std::string SelectionEdits::copy() const { return scene_text(selected_part()); }

void SelectionEdits::add(Scene& scene, const Scene& part, Vec2 shift) {
  const BodyIds added = add_part(scene, part);
  move_bodies(scene, added, {.shift = shift_within_bounds(scene, added, shift)}, true);
  editor_.selection = {added};
}

void SelectionEdits::paste(std::string text, Vec2 place) {
  editor_.change("paste", [&](Scene& scene) {
    if (text.empty()) throw Error(ErrorCode::bad_value, "the clipboard holds no text");
    const Scene part = read_scene(Json::parse({"clipboard", std::move(text)}));
    std::optional<Rect> box;
    for (const BodySpec& body : part.bodies) extend_box(box, body.shapes, body.pose);
    if (!box) throw Error(ErrorCode::bad_value, "the scene on the clipboard has no bodies");
    add(scene, part, place - box->centre());
  });
}

void SelectionEdits::duplicate() {
  editor_.change("duplicate", [&](Scene& scene) { add(scene, selected_part(), {1, 1}); });
}

void SelectionEdits::remove() {
  const Selection& selection = editor_.selection;
  editor_.change("delete", [&](Scene& scene) {
    remove_bodies(scene, selection.bodies);
    std::erase_if(scene.joints,
                  [&](const JointSpec& joint) { return joint.id == selection.joint; });
  });
}

void SelectionEdits::nudge(Vec2 shift) {
  editor_.change("move", [&](Scene& scene) {
    const BodyIds bodies = with_joined(scene, editor_.selection.bodies, true);
    live_.take_poses(scene, bodies);
    move_bodies(scene, bodies, {.shift = shift_within_bounds(scene, bodies, shift)});
  });
}

void SelectionEdits::mirror() {
  editor_.change("mirror", [&](Scene& scene) {
    const BodyIds bodies = with_joined(scene, editor_.selection.bodies, true);
    live_.take_poses(scene, bodies);
    if (const auto box = box_around(scene, bodies)) mirror_bodies(scene, bodies, box->centre().x);
  });
}

void SelectionEdits::merge() {
  editor_.change("join the bodies", [&](Scene& scene) {
    live_.take_poses(scene, with_joined(scene, editor_.selection.bodies, false));
    editor_.selection = {{merge_bodies(scene, editor_.selection.bodies)}};
  });
}

void SelectionEdits::fix_or_free() {
  const BodyIds& ids = editor_.selection.bodies;
  editor_.change("change the body", [&](Scene& scene) {
    live_.take_poses(scene, with_joined(scene, ids, false));
    const BodyType type = all_dynamic(scene, ids) ? BodyType::fixed : BodyType::dynamic;
    for (BodySpec& body : scene.bodies) {
      if (ids.contains(body.id)) body.type = type;
    }
  });
}

const JointSpec* SelectionEdits::joint() const {
  const Scene& scene = editor_.scene();
  const BodyIds& bodies = editor_.selection.bodies;
  if (bodies.size() != 1) return find_joint(scene, editor_.selection.joint);
  const BodySpec& body = *find_body(scene, *bodies.begin());
  const auto axle = std::ranges::find_if(scene.joints, [&](const JointSpec& joint) {
    return (joint.body == body.id || joint.base == body.id) && is_axle_of(joint, body);
  });
  return axle != scene.joints.end() ? &*axle : nullptr;
}

void SelectionEdits::drive_with_arrows() {
  const JointSpec* now = joint();
  if (now == nullptr || !now->can_be_driven()) return;
  editor_.change("change the joint", [&](Scene& scene) {
    JointSpec& driven = *find_joint(scene, now->id);
    driven.motor = now->motor.value_or(usual_motor(scene, driven));
    driven.binding = arrow_keys_binding();
  });
}

void SelectionEdits::reverse_motor() {
  const JointSpec* now = joint();
  if (now == nullptr) return;
  editor_.change("change the joint", [&](Scene& scene) {
    if (auto& motor = find_joint(scene, now->id)->motor) motor->speed = -motor->speed;
  });
}

}  // namespace looplab
