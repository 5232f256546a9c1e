#include "app/tools/editor.hpp"

#include <utility>

#include "app/tools/live_scene.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {

void Editor::open(std::shared_ptr<const Scene> scene, bool is_saved, Origin origin) {
  now_ = std::move(scene);
  saved_ = is_saved ? now_ : nullptr;
  built_in_ = origin == Origin::built_in ? now_ : nullptr;
  past_.clear();
  future_.clear();
  unsent_.reset();
  selection = {};
}

TextView Editor::text_of(std::string Scene::* member) const {
  const std::string& text = scene().*member;
  return built_in_ && (*built_in_).*member == text ? translated(text) : verbatim(text);
}

bool Editor::change(TextView label, const std::function<void(Scene&)>& edit, bool foam_is_drawn) {
  const Selection selected = selection;
  std::shared_ptr<const Scene> next;
  try {
    Scene draft = *now_;
    edit(draft);
    if (draft == *now_) return true;
    next = checked(draft);
  } catch (const Error& problem) {
    selection = selected;
    report_problem(Text("Cannot {}: {}", label, translated(problem.what())));
    return false;
  }

  // Each version is whole, so a large scene has a shorter memory.
  constexpr std::size_t most_text_bytes = std::size_t{64} << 20;
  constexpr std::size_t fewest_versions = 10;
  past_.push_back({now_, Text(label)});
  while (past_.size() > std::max(most_text_bytes / next->source.size(), fewest_versions))
    past_.pop_front();
  future_.clear();
  set_scene(std::move(next), foam_is_drawn);
  return true;
}

void Editor::step_history(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return;
  to.push_back({now_, from.back().label});
  set_scene(from.back().scene, false);
  from.pop_back();
}

void Editor::set_scene(std::shared_ptr<const Scene> scene, bool foam_is_drawn) {
  now_ = std::move(scene);
  unsent_ = EditScene{now_, foam_is_drawn && (!unsent_ || unsent_->foam_is_drawn)};
  const BodyIndex present = index_by_id(*now_);
  std::erase_if(selection.bodies, [&](int id) { return !present.contains(id); });
  if (find_joint(*now_, selection.joint) == nullptr) selection.joint = 0;
}

void Editor::delete_selection() {
  change("delete", [this](Scene& scene) {
    remove_bodies(scene, selection.bodies);
    std::erase_if(scene.joints,
                  [this](const JointSpec& joint) { return joint.id == selection.joint; });
  });
}

void Editor::duplicate_selection(const Picture& picture, Vec2 shift) {
  change("duplicate", [&](Scene& scene) {
    const BodyIds originals = with_joined(scene, selection.bodies, true);
    Scene posed = scene;
    LiveScene(picture).take_poses(posed, originals);
    selection = {duplicate_bodies(posed, originals)};
    move_bodies(posed, selection.bodies, {.shift = shift}, true);
    std::ranges::copy(scene.bodies, posed.bodies.begin());  // the originals start where they did
    scene = std::move(posed);
  });
}

void Editor::keep_state(const Picture& picture) {
  change("keep the state", [&](Scene& scene) { LiveScene(picture).take_state(scene); });
}

}  // namespace looplab
