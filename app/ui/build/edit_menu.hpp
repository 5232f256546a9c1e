// The menu that a right click or a long touch opens, for what is under it. Main thread only.
#pragma once

#include "app/tools/actions.hpp"
#include "app/tools/editor.hpp"
#include "app/ui/world/scene_panel.hpp"

namespace looplab {

class EditMenu {
 public:
  /// An entry that has a key adds its action to `actions`; the others act at once.
  void show(Ui& ui, const ScenePanel& panel, const Picture& picture, Editor& editor,
            Settings& wanted, std::vector<Action>& actions);
  /// Where in the world it was opened, in each frame in which it is open.
  std::optional<Vec2> point() const { return open_ ? std::optional(point_) : std::nullopt; }

 private:
  bool open_ = false;
  bool held_open_ = false;  ///< by a finger that is still down
  Vec2 corner_;
  Vec2 point_;
};

}  // namespace looplab
