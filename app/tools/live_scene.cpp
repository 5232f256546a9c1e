#include "app/tools/live_scene.hpp"

#include <algorithm>
#include <ranges>

namespace looplab {
namespace {

/// A patrol or a follower takes its path from its start, which must therefore stay.
BodyIds driven_bodies(const Scene& scene) {
  BodyIds driven;
  for (const ActorSpec& actor : scene.actors) {
    if (scene.bodies[actor.body].type == BodyType::kinematic)
      driven.insert(scene.bodies[actor.body].id);
  }
  return driven;
}

}  // namespace

LiveScene::LiveScene(const Picture& picture) : picture_(picture) {
  for (const BodyView& body : picture.snapshot->bodies) {
    if (body.form < scene().bodies.size()) views_[scene().bodies[body.form].id] = &body;
  }
}

const BodyView* LiveScene::view_of(int body) const {
  const auto found = views_.find(body);
  return found != views_.end() ? found->second : nullptr;
}

std::optional<Pose> LiveScene::pose_of(int body) const {
  if (body == 0) return Pose{};
  const BodyView* view = view_of(body);
  return view != nullptr ? std::optional(picture_.pose_of(*view)) : std::nullopt;
}

const BodySpec* LiveScene::spec_of(int body) const {
  const BodyView* view = view_of(body);
  return view != nullptr ? &scene().bodies[view->form] : nullptr;
}

std::optional<Rect> LiveScene::box_around(const BodyIds& ids, Pose frame) const {
  std::optional<Rect> box;
  for (const int id : ids) {
    if (const BodyView* view = view_of(id))
      extend_box(box, scene().bodies[view->form].shapes, picture_.pose_of(*view), frame);
  }
  return box;
}

std::optional<std::array<Vec2, 2>> LiveScene::ends_of(const JointSpec& joint) const {
  const std::optional<Pose> body = pose_of(joint.body);
  const std::optional<Pose> base = pose_of(joint.base);
  if (!body || !base) return std::nullopt;
  return std::array{body->to_world(joint.anchor), base->to_world(joint.base_anchor)};
}

std::vector<int> LiveScene::bodies_at(Vec2 point, float tolerance_m) const {
  std::vector<int> under;
  std::vector<int> nearest;
  const std::vector<BodyView>& bodies = picture_.snapshot->bodies;
  for (std::size_t i = bodies.size(); i-- > 0;) {  // the last is drawn on top
    if (bodies[i].form >= scene().bodies.size()) continue;
    const BodySpec& spec = scene().bodies[bodies[i].form];
    const Vec2 local = picture_.pose_of(bodies[i]).to_local(point);
    float distance = tolerance_m + 1;
    for (const Shape& shape : spec.shapes)
      distance = std::min(distance, distance_outside(shape, local));
    if (distance <= 0) {
      under.push_back(spec.id);
    } else if (distance < tolerance_m) {
      tolerance_m = distance;
      nearest = {spec.id};
    }
  }
  return under.empty() ? nearest : under;
}

BodyIds LiveScene::bodies_in(Vec2 corner, Vec2 opposite) const {
  BodyIds ids;
  for (const auto& [id, view] : views_) {
    const Vec2 a = picture_.pose_of(*view).position - corner;
    const Vec2 b = picture_.pose_of(*view).position - opposite;
    if (a.x * b.x <= 0 && a.y * b.y <= 0) ids.insert(id);
  }
  return ids;
}

int LiveScene::joint_at(Vec2 point, float tolerance_m) const {
  // A line is drawn across the bodies that it joins, which must stay easy to pick.
  const bool over_body = !bodies_at(point, 0).empty();
  int nearest = 0;
  for (const JointSpec& joint : scene().joints) {
    const auto ends = ends_of(joint);
    if (!ends || (over_body && !joint.rigid())) continue;
    const float distance = distance_to_segment(point, (*ends)[0], (*ends)[joint.rigid() ? 0 : 1]);
    if (distance >= tolerance_m) continue;
    tolerance_m = distance;
    nearest = joint.id;
  }
  return nearest;
}

Selection LiveScene::pick(Vec2 point, float tolerance_m) const {
  if (const int joint = joint_at(point, tolerance_m); joint != 0) return {.joint = joint};
  const std::vector<int> bodies = bodies_at(point, tolerance_m);
  return bodies.empty() ? Selection() : Selection{{bodies[0]}};
}

void LiveScene::take_poses(Scene& target, const BodyIds& ids) const {
  const BodyIds driven = driven_bodies(target);
  for (BodySpec& body : target.bodies) {
    const BodyView* view =
        ids.contains(body.id) && !driven.contains(body.id) ? view_of(body.id) : nullptr;
    // Edits can come faster than the picture follows them.
    if (view != nullptr && scene().bodies[view->form].pose == body.pose)
      body.pose = picture_.pose_of(*view);
  }
}

void LiveScene::take_state(Scene& target) const {
  const BodyIndex shown = index_by_id(scene());
  const BodyIds driven = driven_bodies(target);
  BodyIds escaped;
  for (BodySpec& body : target.bodies) {
    if (driven.contains(body.id)) continue;
    if (const BodyView* view = view_of(body.id)) {
      body.pose = view->pose;
      body.velocity = view->velocity;
      body.spin = view->spin;
    } else if (shown.contains(body.id) && !(body.sensor && body.sensor->once)) {
      escaped.insert(body.id);
    }
  }
  remove_bodies(target, escaped);
}

}  // namespace looplab
