// An edit that is still in the user's hand. The window shows it, but the world hears of it only
// when the button is released, so a drag is one edit however long it takes. Main thread only.
#pragma once

#include "engine/scene/scene_edits.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

struct Draft {
  std::shared_ptr<const Scene> before;
  /// It has the bodies of `before` in their order, and then any new ones. It is not checked.
  std::shared_ptr<const Scene> after;
  BodyIds held;  ///< shown where `after` starts them, while the rest move on
};

class DraftPicture {
 public:
  /// `live` as it is, unless there is a draft and `live` shows the scene from before it. Valid
  /// until the next call.
  Picture of(const Picture& live, const Draft* draft);

 private:
  Snapshot snapshot_;
};

}  // namespace looplab
