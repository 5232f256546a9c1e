// The scene: the pointer's input at the start of a frame, and the picture at its end.
#pragma once

#include "app/render/scene_renderer.hpp"
#include "app/tools/actions.hpp"
#include "app/tools/pointer_tool.hpp"
#include "app/ui/history.hpp"
#include "app/ui/ui.hpp"

namespace looplab {

class ScenePanel {
 public:
  /// `shown` is the picture that the user aimed at.
  void read_pointer(Ui& ui, Rect rect, const Picture& shown, std::vector<Command>& commands);

  /// Carries out a zoom or a fit, and ignores any other action.
  void perform(Action action);

  /// Returns the escape under the pointer, if any.
  const Escape* draw(Ui& ui, SceneRenderer& renderer, const Picture& picture,
                     const History& history);

  const Camera& camera() const { return camera_; }

 private:
  Camera camera_;
  PointerTool tool_;
  Projection projection_;
};

}  // namespace looplab
