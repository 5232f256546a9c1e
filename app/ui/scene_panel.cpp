#include "app/ui/scene_panel.hpp"

#include "app/ui/scene_overlay.hpp"

namespace looplab {

void ScenePanel::read_pointer(Ui& ui, Rect rect, const Picture& shown,
                              std::vector<Command>& commands) {
  const Hit hit = ui.hit("scene", {}, rect,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const PointerInput input{.position = ImGui::IsMousePosValid() ? ui.pointer() : rect.centre(),
                           .over_scene = hit.hovered,
                           .primary = hit.held && left,
                           .secondary = hit.held && !left,
                           .wheel = ImGui::GetIO().MouseWheel};
  projection_ = camera_.project(shown.snapshot->bounds, rect);
  tool_.update(input, shown, projection_, camera_, commands);
}

void ScenePanel::perform(Action action) {
  constexpr float factor = 1.25F;
  const Vec2 centre = projection_.viewport.centre();
  if (action == Action::zoom_in) camera_.zoom(projection_, centre, factor);
  if (action == Action::zoom_out) camera_.zoom(projection_, centre, 1 / factor);
  if (action == Action::fit_view) camera_.fit();
}

const Escape* ScenePanel::draw(Ui& ui, SceneRenderer& renderer, const Picture& picture,
                               const History& history) {
  projection_ = camera_.project(picture.snapshot->bounds, projection_.viewport);
  renderer.draw(picture, projection_);
  if (ui.landmarks.wanted() && !picture.snapshot->bodies.empty()) {
    const Pose first = picture.pose_of(picture.snapshot->bodies.front());
    ui.landmarks.place("body", {}, Rect::around(projection_.to_window(first.position), {2, 2}));
  }
  return scene_overlay(ui, picture, projection_, history,
                       tool_.dragging() ? std::optional(tool_.target()) : std::nullopt);
}

}  // namespace looplab
