#include "app/ui/world/scene_panel.hpp"

#include "app/ui/world/body_overlay.hpp"
#include "app/ui/world/game_overlay.hpp"
#include "app/ui/world/scene_overlay.hpp"

namespace looplab {

bool ScenePanel::read_pointer(Ui& ui, Rect rect, const Picture& shown,
                              std::vector<Command>& commands) {
  const Hit hit = ui.hit(name_, {}, rect,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left) && can_drag_;
  pointer_ = {.position = ImGui::IsMousePosValid() ? ui.pointer() : rect.centre(),
              .over_scene = hit.hovered,
              .primary = hit.held && left,
              .secondary = hit.held && !left,
              .wheel = ImGui::GetIO().MouseWheel};
  project(shown, rect);
  PointerInput input = pointer_;
  input.primary = input.primary && !reserved_;
  tool_.update(input, shown, projection_, camera_, commands);
  return !reserved_ && hit.clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         length(ui.pointer() - ImGui::GetIO().MouseClickedPos[0]) < ui.tight();
}

void ScenePanel::project(const Picture& picture, Rect viewport) {
  if (!uses_scene_camera_ || !picture.snapshot->geometry->scene->camera) {
    shot_.reset();
  } else if (!tool_.dragging()) {  // or the body would run from the pointer, with the view after it
    shot_ = shot_of(picture);
  }
  projection_ = camera_.project(picture.snapshot->bounds, viewport, shot_);
}

void ScenePanel::perform(Action action) {
  constexpr float factor = 1.25F;
  const Vec2 centre = projection_.viewport.centre();
  if (action == Action::zoom_in) camera_.zoom(projection_, centre, factor);
  if (action == Action::zoom_out) camera_.zoom(projection_, centre, 1 / factor);
  if (action == Action::fit_view) camera_.fit();
}

void ScenePanel::draw(Ui& ui, SceneRenderer& renderer, const Picture& picture, bool ghost) {
  project(picture, projection_.viewport);
  renderer.draw(picture, projection_, ghost);
  if (ui.landmarks.wanted() && !picture.snapshot->bodies.empty()) {
    const Pose first = picture.pose_of(picture.snapshot->bodies.front());
    ui.landmarks.place("body", {}, Rect::around(projection_.to_window(first.position), {2, 2}));
  }
  const Clip clip(ui, projection_.viewport);
  draw_walls(ui, picture.snapshot->bounds, projection_);
  draw_joints(ui, picture, projection_);
  draw_thrusters(ui, picture, projection_);
  draw_actor_names(ui, picture, projection_);
  draw_scoreboard(ui, *picture.snapshot, projection_.viewport);
  if (tool_.dragging()) draw_grip(ui, picture, projection_, tool_.target());
}

}  // namespace looplab
