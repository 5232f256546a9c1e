#include "app/ui/live/tool_palette.hpp"

#include <SDL_keyboard.h>

#include <cmath>
#include <utility>

#include "app/ui/kit/page.hpp"

namespace looplab {
namespace {

struct TitledGroup {
  ToolGroup group;
  TextView title;
};

constexpr std::array<TitledGroup, 5> tool_groups{{{ToolGroup::hand, "Edit"},
                                                  {ToolGroup::shapes, "Shapes"},
                                                  {ToolGroup::joints, "Joints"},
                                                  {ToolGroup::game, "Game"},
                                                  {ToolGroup::foam, "Foam"}}};

/// With room for that many buttons side by side.
Rect cut_column(const Ui& ui, Rect& stage, std::size_t buttons) {
  const float width = 26 + static_cast<float>(buttons) * (ui.compact() ? 43.0F : 34.0F);
  Rect column = stage.cut_left(ui.px(width));
  ui.fill(column.cut_right(1), palette::line);
  return column;
}

}  // namespace

struct ToolPalette::IconGrid {
  bool button(ToolIcon icon, const Button& look) {
    if (count % columns == 0) row = stack.row(ui.control(30), ui.px(3));
    const Rect rect = row.column(count++ % columns, columns, ui.px(3));
    const Hit hit = ui.hit("tool", look.label.english(), rect);
    ui.rounded(rect, look.primary  ? palette::accent
                     : hit.hovered ? palette::hovered
                                   : palette::control);
    draw_tool_icon(ui, icon, rect.centre(), look.primary ? palette::stage : palette::text);
    if (ui.pointer_rests_on(rect))
      ui.callout({look.label, look.help, ui.by_touch() ? Text() : Text("Key: {}", look.key)});
    return hit.clicked;
  }

  Ui& ui;
  Stack& stack;
  std::size_t columns;
  Rect row;
  std::size_t count = 0;
};

void ToolPalette::choose(std::size_t index) {
  if (tool_) tool_->finish(editor_);
  chosen_ = index;
  tool_ = chosen().make != nullptr ? chosen().make() : nullptr;
  held_ = false;
  preview_.clear();
}

void ToolPalette::show_all(Ui& ui, Rect& stage) {
  const std::size_t columns = ui.phone() ? 2 : 3;
  Stack stack(ui, "tools", cut_column(ui, stage, columns), ui.px(6));
  for (const auto& [group, title] : tool_groups) {
    ui.text(stack.row(ui.px(18), ui.px(1)), title, TextStyle::small, palette::muted);
    IconGrid grid{ui, stack, columns};
    show_buttons(ui, grid, group);
    if (group != ToolGroup::hand) continue;
    const Button snap{"Snap to grid", "Keep points on a grid of 0.5 m, and turns to steps of 15°.",
                      Icon::none, "G", options_.snap};
    if (grid.button(ToolIcon::grid, snap) || ui.pressed(SDLK_g)) options_.snap = !options_.snap;
  }
}

void ToolPalette::show_brushes(Ui& ui, Rect& stage, const Scene& scene) {
  if (!scene.foam || chosen().group != ToolGroup::foam) choose(0);
  if (!scene.foam) return;
  const std::size_t columns = ui.phone() ? 2 : 4;
  Stack stack(ui, "tools", cut_column(ui, stage, columns));
  IconGrid drag{ui, stack, columns};
  show_button(ui, drag, 0);
  IconGrid brushes{ui, stack, columns};
  show_buttons(ui, brushes, ToolGroup::foam);
  ui.text(stack.row(ui.px(24), ui.tight()), chosen().label, TextStyle::strong);
  brush_control(ui, stack);
}

void ToolPalette::show_buttons(Ui& ui, IconGrid& grid, ToolGroup group) {
  for (std::size_t i = 0; i < all_tools().size(); ++i) {
    if (all_tools()[i].group == group) show_button(ui, grid, i);
  }
  if (group == ToolGroup::foam) ui.landmarks.state("tool", chosen().label.english());
}

void ToolPalette::show_button(Ui& ui, IconGrid& grid, std::size_t index) {
  const ToolInfo& tool = all_tools()[index];
  const Button look{tool.label, tool.help, Icon::none, verbatim(SDL_GetKeyName(tool.key)),
                    index == chosen_};
  if (grid.button(tool.icon, look) || ui.pressed(tool.key)) choose(index);
}

void ToolPalette::brush_control(Ui& ui, Stack& stack) {
  Rect size = stack.row(ui.px(22) + ui.control(20), ui.gap());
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

void ToolPalette::touch_controls(Ui& ui, Stack& stack, std::vector<Action>& actions) {
  const ToolIcon tool = chosen().icon;
  if (!ui.by_touch() || (tool != ToolIcon::select && tool != ToolIcon::polygon)) return;
  const Rect row = stack.row(ui.px(36), ui.gap());
  const Rect left = row.column(0, 2, ui.tight());
  const Rect right = row.column(1, 2, ui.tight());
  if (tool == ToolIcon::select) {
    if (button(ui, left,
               {.label = "Select several",
                .help = "Each tap adds to the selection, or takes a body out of it.",
                .primary = adding_}))
      adding_ = !adding_;
    action_button(ui, right, {"Select all", "Select every body of the scene's own."},
                  Action::select_all, actions);
  } else {
    finishing_ = button(ui, left, {"Finish", "Close the polygon."});
    if (button(ui, right, {"Cancel", "Forget the corners so far."})) restart();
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
  ToolContext context{live, view.settings, options_, editor_, commands, preview_};
  tool_->update({.point = panel.projection().to_world(pointer.position),
                 .over_scene = pointer.over_scene,
                 .pressed = pressed,
                 .held = held_,
                 .released = was_held && !held_ && !pointer.cancelled,
                 .cancelled = was_held && pointer.cancelled,
                 .by_touch = ui.by_touch(),
                 .shift = ImGui::GetIO().KeyShift || (adding_ && ui.by_touch()),
                 .ctrl = ImGui::GetIO().KeyCtrl,
                 .enter = std::exchange(finishing_, false) || ui.pressed(SDLK_RETURN) ||
                          ui.pressed(SDLK_KP_ENTER),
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
  if (preview_.label.english().empty() || !ImGui::IsMousePosValid()) return;
  const Vec2 corner = ui.pointer() + Vec2{ui.px(14), ui.px(ui.by_touch() ? -56 : 12)};
  const Rect box{
      corner, corner + Vec2{ui.text_width(preview_.label, TextStyle::small) + ui.pad(), ui.px(20)}};
  ui.rounded(box, palette::control);
  ui.text(box, preview_.label, TextStyle::small, palette::text, Align::centre);
}

}  // namespace looplab
