#include "app/ui/live/tool_palette.hpp"

#include <SDL_keyboard.h>

#include <cmath>
#include <utility>

#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

bool is_drag_or_brush(const ToolInfo& tool) {
  return &tool == all_tools().data() || tool.group == ToolGroup::foam;
}

Rect cut_column(const Ui& ui, Rect& stage, float width) {
  Rect column = stage.cut_left(ui.px(width));
  ui.fill(column.cut_right(1), palette::line);
  return column;
}

}  // namespace

void ToolPalette::choose(std::size_t index) {
  if (tool_) tool_->finish(editor_);
  chosen_ = index;
  tool_ = chosen().make != nullptr ? chosen().make() : nullptr;
  held_ = false;
}

void ToolPalette::show_all(Ui& ui, Rect& stage) {
  Stack stack(ui, "tools", cut_column(ui, stage, 220));
  show_buttons(ui, stack, 2, [](const ToolInfo&) { return true; });
  const Rect line = stack.row(ui.px(24), 0);
  if (toggle(ui, line, "snap", "Snap to grid", options_.snap) || ui.pressed(SDLK_g))
    options_.snap = !options_.snap;
  ui.tooltip(line, "Keep points on a grid of 0.5 m, and turns to steps of 15°.", "G");
}

void ToolPalette::show_brushes(Ui& ui, Rect& stage, const Scene& scene) {
  if (!scene.foam || !is_drag_or_brush(chosen())) choose(0);
  if (!scene.foam) return;
  Stack stack(ui, "tools", cut_column(ui, stage, 132));
  show_buttons(ui, stack, 1, is_drag_or_brush);
  brush_control(ui, stack);
}

void ToolPalette::show_buttons(Ui& ui, Stack& stack, std::size_t columns,
                               bool (*offered)(const ToolInfo&)) {
  Rect row;
  for (std::size_t i = 0, column = 0; i < all_tools().size(); ++i) {
    const ToolInfo& tool = all_tools()[i];
    if (!offered(tool)) continue;
    const bool new_group = i > 0 && tool.group != all_tools()[i - 1].group;
    if (new_group) stack.row(0, ui.px(6));
    if (new_group || column % columns == 0) {
      row = stack.row(ui.px(27), ui.px(3));
      column = 0;
    }
    const Button look{tool.label, tool.help, Icon::none, verbatim(SDL_GetKeyName(tool.key)),
                      i == chosen_};
    if (tool_button(ui, row.column(column++, columns, ui.px(3)), look) || ui.pressed(tool.key))
      choose(i);
  }
  stack.row(0, ui.gap());
  ui.landmarks.state("tool", chosen().label.english());
}

void ToolPalette::brush_control(Ui& ui, Stack& stack) {
  Rect size = stack.row(ui.px(42), ui.gap());
  ui.tooltip(size, "The radius of the brush.");
  Rect line = size.cut_top(ui.px(22));
  ui.flow(line, Text("{:.1f} m", options_.brush_radius), TextStyle::small, palette::muted,
          Align::right);
  ui.text(line, "Brush");
  constexpr float least_m = 0.2F;
  constexpr float span_m = 2.8F;
  if (const auto share =
          slider(ui, size, "brush", (options_.brush_radius - least_m) / span_m, palette::accent)) {
    options_.brush_radius = std::round((least_m + static_cast<float>(*share) * span_m) * 10) / 10;
  }
}

void ToolPalette::use(const Ui& ui, const ScenePanel& panel, const View& view,
                      std::vector<Command>& commands) {
  preview_.clear();
  const PointerInput& pointer = panel.pointer();
  const bool pressed = !std::exchange(button_down_, pointer.primary) && pointer.primary;
  if (!tool_) return;
  const bool was_held = std::exchange(held_, pressed || (held_ && pointer.primary));
  const LiveScene live(view.picture);
  ToolContext context{view.picture, live, view.settings, options_, editor_, commands, preview_};
  tool_->update({.point = panel.projection().to_world(pointer.position),
                 .over_scene = pointer.over_scene,
                 .pressed = pressed,
                 .held = held_,
                 .released = was_held && !held_,
                 .shift = ImGui::GetIO().KeyShift,
                 .enter = ui.pressed(SDLK_RETURN) || ui.pressed(SDLK_KP_ENTER),
                 .pixel_m = ui.scale() / panel.projection().scale,
                 .time_s = ImGui::GetTime()},
                context);
}

void ToolPalette::draw(const Ui& ui, const Projection& projection) const {
  const Clip clip(ui, projection.viewport);
  for (const auto& [from, to] :
       std::span(preview_.lines).first(std::min<std::size_t>(preview_.lines.size(), 4000))) {
    ui.canvas().AddLine(projection.to_window(from), projection.to_window(to), palette::text,
                        1.5F * ui.scale());
  }
  if (preview_.label.english().empty()) return;
  const Vec2 corner = ui.pointer() + Vec2{ui.px(14), ui.px(12)};
  const Rect box{
      corner, corner + Vec2{ui.text_width(preview_.label, TextStyle::small) + ui.pad(), ui.px(20)}};
  ui.rounded(box, palette::control);
  ui.text(box, preview_.label, TextStyle::small, palette::text, Align::centre);
}

}  // namespace looplab
