// The scene that is being edited, its history and the selection. It knows no ImGui and no world:
// each version of the scene goes to the simulator as a command. Main thread only.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/tools/live_scene.hpp"
#include "engine/core/text.hpp"
#include "engine/sim/command.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

class Editor {
 public:
  explicit Editor(std::shared_ptr<const Scene> scene, Origin origin = Origin::user) {
    open(std::move(scene), true, origin);
  }

  /// Forgets the history. The caller loads the scene into the world.
  void open(std::shared_ptr<const Scene> scene, bool is_saved = true, Origin origin = Origin::user);
  const Scene& scene() const { return *now_; }
  const std::shared_ptr<const Scene>& shared_scene() const { return now_; }

  // These two are translated only while they are still the words of a built-in scene.
  TextView name() const { return text_of(&Scene::name); }
  TextView description() const { return text_of(&Scene::description); }

  /// Whether it is still a built-in scene as that was opened.
  bool is_built_in() const { return now_ == built_in_; }
  bool unsaved() const { return now_ != saved_; }
  /// From then on the scene is the user's own.
  void mark_saved() {
    saved_ = now_;
    built_in_.reset();
  }

  /// Lets `edit` change a copy, which may also change the selection. If it throws Error, or the
  /// result could not be saved, nothing changes and `take_problem` says why.
  bool change(TextView label, const std::function<void(Scene&)>& edit, bool foam_is_drawn = false);
  void join_last_two_edits() {
    if (past_.size() > 1) past_.pop_back();
  }
  void undo() { step_history(past_, future_); }
  void redo() { step_history(future_, past_); }
  // Empty if there is nothing to undo or redo.
  TextView undo_label() const { return past_.empty() ? TextView() : TextView(past_.back().label); }
  TextView redo_label() const {
    return future_.empty() ? TextView() : TextView(future_.back().label);
  }

  /// One edit, after which the scene starts as the picture shows it.
  void keep_state(const Picture& picture);

  /// Leaves out what the scene no longer has, as a picture can be an edit behind.
  Selection present_part_of(Selection picked) const;

  /// What the world has not been told yet. It stays until `sent`, since a mailbox can be full.
  const std::optional<EditScene>& unsent() const { return unsent_; }
  void sent() { unsent_.reset(); }

  void report_problem(Text problem) { problem_ = std::move(problem); }
  std::optional<Text> take_problem() { return std::exchange(problem_, {}); }

  Selection selection;

 private:
  struct Version {
    std::shared_ptr<const Scene> scene;
    Text label;  ///< of the edit between it and the next towards the present
  };

  TextView text_of(std::string Scene::* member) const;
  void step_history(std::deque<Version>& from, std::deque<Version>& to);
  void set_scene(std::shared_ptr<const Scene> scene, bool foam_is_drawn);

  std::shared_ptr<const Scene> now_;
  std::shared_ptr<const Scene> saved_;
  std::shared_ptr<const Scene> built_in_;  ///< as it was opened, if it is one
  std::deque<Version> past_;
  std::deque<Version> future_;
  std::optional<EditScene> unsent_;
  std::optional<Text> problem_;
};

}  // namespace looplab
