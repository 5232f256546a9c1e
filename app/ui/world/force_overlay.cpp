#include "app/ui/world/force_overlay.hpp"

#include "app/ui/kit/strokes.hpp"

namespace looplab {
namespace {

struct ForceLook {
  TextView name;
  palette::Themed colour;
};

// In the order of ForceKind.
constexpr std::array<ForceLook, 6> force_looks{{{"Weight", palette::text},
                                                {"Contacts", palette::escape},
                                                {"Joints", palette::logic},
                                                {"Thrusters", palette::simulator},
                                                {"Pointer", palette::touched},
                                                {"Sub-steps", palette::main}}};

/// With three digits of the `largest`, so that the solver's rounding does not show.
Text newtons_text(float newtons, float largest) {
  if (largest >= 100) return Text("{:.0f} N", newtons);
  if (largest >= 10) return Text("{:.1f} N", newtons);
  return largest >= 1 ? Text("{:.2f} N", newtons) : Text("{:.4f} N", newtons);
}

void draw_force_card(Ui& ui, std::span<const Force> forces, float largest, Rect viewport) {
  std::array<std::optional<Vec2>, force_looks.size()> sums;
  Vec2 total;
  for (const Force& force : forces) {
    std::optional<Vec2>& sum = sums.at(static_cast<std::size_t>(force.kind));
    sum = sum.value_or(Vec2{}) + force.newtons;
    total = total + force.newtons;
  }
  const auto rows = static_cast<float>(
      std::ranges::count_if(sums, [](const auto& sum) { return sum.has_value(); }) + 1);
  Rect card =
      viewport.inset(ui.gap()).cut_right(ui.px(164)).cut_top(ui.px(19) * rows + ui.gap() + 1);
  ui.rounded(card, faded(palette::card, 0.9F));
  card = card.inset(ui.gap(), ui.tight());
  const auto line = [&](TextView name, Vec2 sum, Colour colour) {
    Rect row = card.cut_top(ui.px(19));
    const Text size = newtons_text(length(sum), largest);
    ui.flow(row, size, TextStyle::small, palette::text, Align::right);
    ui.text(row, name, TextStyle::small, colour);
    if (ui.landmarks.wanted())
      ui.landmarks.state(fmt::format("force {}", name.english()), size.english());
  };
  for (std::size_t kind = 0; kind < sums.size(); ++kind) {
    if (const std::optional<Vec2>& sum = sums.at(kind))
      line(force_looks.at(kind).name, *sum, force_looks.at(kind).colour);
  }
  ui.fill(card.cut_top(1), palette::hovered);
  line("Net force", total, palette::muted);
}

}  // namespace

void draw_forces(Ui& ui, const Picture& picture, const Projection& projection) {
  const Snapshot& snapshot = *picture.snapshot;
  if (snapshot.forces.empty()) return;
  const auto body = std::ranges::find(snapshot.bodies, snapshot.forced, &BodyView::id);
  if (body == snapshot.bodies.end()) return;
  float largest = 1e-6F;
  for (const Force& force : snapshot.forces) largest = std::max(largest, length(force.newtons));

  // The weight keeps its length, until another force would be too long beside it.
  const float weight = length(snapshot.forces.front().newtons);
  const float units_per_newton = ui.px(120) / std::max(largest, 2 * weight);
  const Pose pose = picture.pose_of(*body);
  for (const auto& [kind, point, newtons, joint] : snapshot.forces) {
    const Vec2 from = projection.to_window(pose.to_world(body->pose.to_local(point)));
    draw_arrow(ui.canvas(), from, from + Vec2{newtons.x, -newtons.y} * units_per_newton,
               force_looks.at(static_cast<std::size_t>(kind)).colour, 2.5F * ui.scale());
  }
  draw_force_card(ui, snapshot.forces, largest, projection.viewport);
}

}  // namespace looplab
