#include "app/tools/editor.hpp"

#include <utility>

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
  selection = present_part_of(selection);
}

Selection Editor::present_part_of(Selection picked) const {
  const BodyIndex present = index_by_id(*now_);
  std::erase_if(picked.bodies, [&](int id) { return !present.contains(id); });
  if (find_joint(*now_, picked.joint) == nullptr) picked.joint = 0;
  return picked;
}

void Editor::keep_state(const Picture& picture) {
  change("keep the state", [&](Scene& scene) { LiveScene(picture).take_state(scene); });
}

}  // namespace looplab
