// A view of a world: the pointer's input at the start of a frame, and the picture at its end.
#pragma once

#include "app/render/scene_renderer.hpp"
#include "app/tools/actions.hpp"
#include "app/tools/pointer_tool.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

class ScenePanel {
 public:
  /// Panels that share a camera pan and zoom together.
  ScenePanel(std::string_view name, Camera& camera) : name_(name), camera_(camera) {}

  /// `shown` is the picture that the user aimed at. Returns true for a click that moved nothing.
  bool read_pointer(Ui& ui, Rect rect, const Picture& shown, std::vector<Command>& commands);
  /// While a tool has reserved it, the left button neither drags nor pans.
  void reserve_left_button(bool reserved) { reserved_ = reserved; }
  /// As `read_pointer` found it.
  const PointerInput& pointer() const { return pointer_; }
  /// For a world that cannot be touched.
  void disable_dragging() { can_drag_ = false; }

  /// Whether the scene's own camera has a say, as it usually does.
  void use_scene_camera(bool used) { uses_scene_camera_ = used; }

  /// Carries out a zoom or a fit, and ignores any other action.
  void perform(Action action);

  /// With `ghost`, the latest true poses show too.
  void draw(Ui& ui, SceneRenderer& renderer, const Picture& picture, bool ghost);

  const Projection& projection() const { return projection_; }

 private:
  void project(const Picture& picture, Rect viewport);
  /// Each band of a torn screen is a picture of its own, as its own camera saw it.
  void draw_bands(Ui& ui, SceneRenderer& renderer, const Picture& newest, bool ghost);

  std::string_view name_;
  Camera& camera_;
  PointerTool tool_;
  Projection projection_;
  PointerInput pointer_;
  std::optional<Rect> fit_button_;  ///< which a finger has in place of the key
  bool finger_on_body_ = false;
  bool can_drag_ = true;
  bool reserved_ = false;
  bool uses_scene_camera_ = true;
  std::optional<Shot> shot_;
};

}  // namespace looplab
