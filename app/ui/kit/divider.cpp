#include "app/ui/kit/divider.hpp"

namespace looplab {
namespace {

struct PanelLimits {
  float usual;
  float least;
  float most;
};

PanelState state_of(const Ui& ui, PanelName panel) {
  const auto found = ui.panels.find(panel.name);
  return found != ui.panels.end() ? found->second : PanelState{.folded = panel.starts_folded};
}

/// A window that has shrunk limits the size, but does not change what is remembered.
float size_of(const Ui& ui, PanelState state, PanelLimits limits) {
  if (state.folded) return 0;
  if (state.size == 0) return limits.usual;
  return std::clamp(ui.px(state.size), limits.least, std::max(limits.most, limits.least));
}

/// `way` is the unit vector from the bar towards its panel.
void draw_grip(const Ui& ui, Rect bar, Vec2 way, bool folded, bool lit) {
  const Vec2 along{way.y, way.x};
  const float thickness = dot(bar.size(), way);
  ui.fill({bar.min, bar.max - way * (thickness - 1)}, lit ? palette::muted : palette::line);
  const Rect grip = Rect::around(bar.centre(), along * ui.px(44) + way * thickness);
  ui.canvas().AddRectFilled(grip.min, grip.max, lit ? palette::hovered : palette::control,
                            ui.px(3));
  const Vec2 tip = way * ((folded ? -2.0F : 2.0F) * ui.scale());
  ui.canvas().AddTriangleFilled(grip.centre() + tip, grip.centre() - tip + along * ui.px(5),
                                grip.centre() - tip - along * ui.px(5),
                                lit ? palette::text : palette::muted);
}

/// What the user does to it shows in the next frame. `size` is the panel's in this one.
void show_bar(Ui& ui, Rect bar, Vec2 way, PanelName panel, float size, PanelLimits limits) {
  const PanelState was = state_of(ui, panel);
  const Hit hit = ui.hit("divider", panel.name, bar);
  draw_grip(ui, bar, way, was.folded, hit.hovered || hit.held);
  ui.tooltip(bar, translated(was.folded ? "Click or drag to open this panel."
                                        : "Drag to resize this panel, or click to fold it."));
  PanelState state = was;
  if ((hit.held || hit.released) && ImGui::IsMousePosValid() && ui.has_dragged()) {
    const float wanted = size + dot(bar.centre() - ui.pointer(), way);
    state.folded = wanted < limits.least / 2;
    if (!state.folded)
      state.size = std::round(size_of(ui, {wanted / ui.scale()}, limits) / ui.scale());
  } else if (hit.clicked) {
    state.folded = !state.folded;
  }
  if (state != was) ui.panels[std::string(panel.name)] = state;
}

}  // namespace

Rect cut_side_panel(Ui& ui, Rect& room, PanelName panel, float usual_width) {
  if (ui.compact()) {
    Rect column = room.cut_right(usual_width);
    ui.fill(column.cut_left(1), palette::line);
    return column;
  }
  // The plots beside it need their room.
  const PanelLimits limits{usual_width, std::round(usual_width * 0.9F),
                           std::max(room.width() - ui.px(820), usual_width)};
  const PanelState state = state_of(ui, panel);
  const Rect column = room.cut_right(size_of(ui, state, limits));
  show_bar(ui, room.cut_right(ui.px(state.folded ? 14 : 8)), {1, 0}, panel, column.width(), limits);
  return column;
}

Rect cut_bottom_panel(Ui& ui, Rect& room, PanelName panel, float usual_height, float head) {
  const float most = room.height() - head - ui.px(128);
  const PanelLimits limits{std::min(usual_height, most), std::min(ui.px(200), usual_height), most};
  const float height = size_of(ui, state_of(ui, panel), limits);
  const Rect rect = room.cut_bottom(height + head);
  show_bar(ui, room.cut_bottom(ui.px(8)), {0, 1}, panel, height, limits);
  return rect;
}

void unfold(Ui& ui, std::string_view panel) { ui.panels[std::string(panel)].folded = false; }

}  // namespace looplab
