#include "app/ui/world/foam_overlay.hpp"

#include "engine/run/casters.hpp"

namespace looplab {
namespace {

void draw_tiles(const Ui& ui, const Terrain& terrain, const Projection& projection) {
  for (const auto& [area, worker] : terrain.tiles) {
    const Rect box{projection.to_window(terrain.grid.corner(area.left, area.top)),
                   projection.to_window(terrain.grid.corner(area.right, area.bottom))};
    const Colour colour = palette::series.at(worker % palette::series.size());
    ui.fill(box.inset(0.5F), faded(colour, 0.25F));
    if (box.width() < ui.px(6)) continue;
    ui.canvas().AddRect(box.min, box.max, colour);
    if (box.width() > ui.px(14) && box.height() > ui.px(12))
      ui.text(box, Text("{}", worker + 1), TextStyle::small, palette::text, Align::centre);
  }
}

}  // namespace

void draw_foam_overlay(const Ui& ui, const Snapshot& snapshot, const Settings& settings,
                       const Projection& projection) {
  if (!snapshot.terrain) return;
  const Clip clip(ui, projection.viewport);
  if (settings.show_tiles) draw_tiles(ui, *snapshot.terrain, projection);
  const Vec2 box = snapshot.bounds.size;
  for (int caster = 0; caster < settings.casters; ++caster) {
    const Vec2 at =
        projection.to_window({Casters::place_of(caster, settings.casters, box.x), box.y / 2});
    const Team team = Casters::team_of(caster);
    const Colour colour = palette::teams.at(static_cast<std::size_t>(team));
    const float half = ui.px(9);
    ui.fill({at - Vec2{half, 0}, at + Vec2{half, ui.px(16)}}, colour);
    ui.canvas().AddTriangleFilled(at + Vec2{-half, ui.px(15)}, at + Vec2{half, ui.px(15)},
                                  at + Vec2{0, ui.px(25)}, colour);
    ui.text({at - Vec2{half, 0}, at + Vec2{half, ui.px(18)}}, verbatim(team == Team::a ? "A" : "B"),
            TextStyle::small, palette::stage, Align::centre);
  }
}

}  // namespace looplab
