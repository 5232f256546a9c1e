// The scene that is being edited, its history and the selection. It knows no ImGui and no world:
// each version of the scene goes to the simulator as a command. Main thread only.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/loop/picture.hpp"
#include "engine/scene/scene_edits.hpp"
#include "engine/sim/command.hpp"

namespace looplab {

struct Selection {
  BodyIds bodies;
  int joint = 0;  ///< only with no bodies

  bool empty() const { return bodies.empty() && joint == 0; }
};

class Editor {
 public:
  explicit Editor(std::shared_ptr<const Scene> scene) { open(std::move(scene)); }

  /// Forgets the history. The caller loads the scene into the world.
  void open(std::shared_ptr<const Scene> scene, bool is_saved = true);
  const Scene& scene() const { return *now_; }
  const std::shared_ptr<const Scene>& shared_scene() const { return now_; }

  bool unsaved() const { return now_ != saved_; }
  void mark_saved() { saved_ = now_; }

  /// Lets `edit` change a copy, which may also change the selection. If it throws Error, or the
  /// result could not be saved, nothing changes and `take_problem` says why.
  bool change(const std::string& label, const std::function<void(Scene&)>& edit,
              bool foam_is_drawn = false);
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }
  // Empty if there is nothing to undo or redo.
  std::string_view undo_label() const {
    return past_.empty() ? std::string_view() : past_.back().label;
  }
  std::string_view redo_label() const {
    return future_.empty() ? std::string_view() : future_.back().label;
  }

  // Each of these is one edit.
  void delete_selection();
  void duplicate_selection(const Picture& picture, Vec2 shift);
  /// The scene will start as the picture shows it.
  void keep_state(const Picture& picture);

  /// What the world has not been told yet. It stays until `sent`, since a mailbox can be full.
  const std::optional<EditScene>& unsent() const { return unsent_; }
  void sent() { unsent_.reset(); }

  void complain(std::string problem) { problem_ = std::move(problem); }
  std::optional<std::string> take_problem() { return std::exchange(problem_, {}); }

  Selection selection;

 private:
  struct Version {
    std::shared_ptr<const Scene> scene;
    std::string label;  ///< of the edit between it and the next towards the present
  };

  void travel(std::deque<Version>& from, std::deque<Version>& to);
  void become(std::shared_ptr<const Scene> scene, bool foam_is_drawn);

  std::shared_ptr<const Scene> now_;
  std::shared_ptr<const Scene> saved_;
  std::deque<Version> past_;
  std::deque<Version> future_;
  std::optional<EditScene> unsent_;
  std::optional<std::string> problem_;
};

}  // namespace looplab
