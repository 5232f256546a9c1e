#include "app/ui/world/scene_panel.hpp"

#include "app/ui/world/body_overlay.hpp"
#include "app/ui/world/scene_overlay.hpp"

namespace looplab {
namespace {

/// Slow bodies hardly show a tear, so a faint line with a mark at each end says where it is.
void mark_tear(const Ui& ui, Rect below) {
  Rect line = below.cut_top(ui.px(2));
  ui.fill(line.cut_left(ui.px(24)), palette::escape);
  ui.fill(line.cut_right(ui.px(24)), palette::escape);
  ui.fill(line.cut_top(1), faded(palette::escape, 0.2F));
}

}  // namespace

bool ScenePanel::read_pointer(Ui& ui, Rect rect, const Picture& shown,
                              std::vector<Command>& commands) {
  fit_button_.reset();
  if (ui.by_touch() && !camera_.fits()) {
    fit_button_ =
        rect.inset(ui.gap()).cut_bottom(ui.px(36)).cut_right(ui.text_width("Fit") + ui.px(28));
    if (ui.hit(name_, "fit", *fit_button_).clicked) camera_.fit();
  }
  const Hit hit = ui.hit(name_, {}, rect,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left) && can_drag_;
  const auto clicked_with = [&](ImGuiMouseButton button) {
    return hit.clicked && ImGui::IsMouseReleased(button) && !ui.has_dragged(button);
  };
  pointer_ = {.position = ImGui::IsMousePosValid() ? ui.pointer() : rect.centre(),
              .over_scene = hit.hovered && !(fit_button_ && fit_button_->contains(ui.pointer())),
              .primary = hit.held && left,
              .secondary = hit.held && !left,
              .wheel = ImGui::GetIO().MouseWheel,
              .pinch = hit.pinch,
              .cancelled = ui.touch().pinch().has_value(),
              .wants_menu =
                  clicked_with(ImGuiMouseButton_Right) || (hit.hovered && ui.touch().held_still())};
  project(shown, rect);
  if (ui.touch().landed()) {
    finger_on_body_ =
        pointer_.over_scene && can_drag_ && !reserved_ &&
        tool_.aim(shown, projection_.to_world(pointer_.position), ui.px(14) / projection_.scale);
  }
  if (finger_on_body_) ui.touch().under.escapes = true;
  PointerInput input = pointer_;
  input.primary = input.primary && !reserved_;
  tool_.update(input, shown, projection_, camera_, commands);
  return !reserved_ && clicked_with(ImGuiMouseButton_Left);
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
  draw_bands(ui, renderer, picture, ghost);
  if (ui.landmarks.wanted() && !picture.snapshot->bodies.empty()) {
    const Pose first = picture.pose_of(picture.snapshot->bodies.front());
    ui.landmarks.place("body", {}, Rect::around(projection_.to_window(first.position), {2, 2}));
  }
  const Clip clip(ui, projection_.viewport);
  draw_actor_names(ui, picture, projection_);
  draw_scoreboard(ui, *picture.snapshot, projection_.viewport);
  if (tool_.dragging()) draw_grip(ui, picture, projection_, tool_.target());
  if (!fit_button_) return;
  ui.rounded(*fit_button_, palette::hovered);
  ui.text(*fit_button_, "Fit", TextStyle::body, palette::text, Align::centre);
}

void ScenePanel::draw_bands(Ui& ui, SceneRenderer& renderer, const Picture& newest, bool ghost) {
  const Rect& whole = projection_.viewport;
  Rect band = whole;
  int tears = 0;
  for (const Picture* picture = &newest; picture != nullptr; picture = picture->above) {
    const bool torn = picture->above != nullptr;
    band.min.y = std::round(whole.min.y + (torn ? picture->tear * whole.height() : 0));
    const bool has_own_shot = picture != &newest && shot_ && !tool_.dragging() &&
                              picture->snapshot->geometry->scene->camera;
    const Projection projection =
        has_own_shot ? camera_.project(picture->snapshot->bounds, whole, shot_of(*picture))
                     : projection_;
    renderer.draw(*picture, projection, ghost, band);
    const Clip clip(ui, band);
    draw_walls(ui, picture->snapshot->bounds, projection);
    draw_joints(ui, *picture, projection);
    draw_thrusters(ui, *picture, projection);
    if (torn) mark_tear(ui, band);
    tears += torn ? 1 : 0;
    band.max.y = band.min.y;
  }
  if (tears > 0) ui.landmarks.state("tears", std::to_string(tears));
}

}  // namespace looplab
