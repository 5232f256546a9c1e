// The tools beside the scene, and the one that is in use.
#pragma once

#include <memory>

#include "app/tools/actions.hpp"
#include "app/tools/tool.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/world/scene_panel.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

/// The pictures on the tools' buttons.
/// In a square of 20 by 20 around `centre`, at a scale of 1.
void draw_tool_icon(const Ui& ui, ToolIcon icon, Vec2 centre, Colour colour);

class ToolPalette {
 public:
  ToolPalette(Editor& editor, ToolOptions& options) : editor_(editor), options_(options) {}

  // Each cuts the room that it needs off the left of `stage`.
  void show_all(Ui& ui, Rect& stage);
  /// Only Drag and the foam's brushes, and nothing for a scene without foam.
  void show_brushes(Ui& ui, Rect& stage, const Scene& scene);

  const ToolInfo& chosen() const { return all_tools()[chosen_]; }
  /// Ends any gesture.
  void restart() { choose(chosen_); }
  void reset_to_drag() { choose(0); }
  void choose_select() { choose(1); }
  bool selects() const { return chosen().icon == ToolIcon::select; }
  const Draft* draft() const { return preview_.draft; }
  /// Whether the left button belongs to a tool, and not to dragging.
  bool has_pointer() const { return tool_ != nullptr; }
  void use(const Ui& ui, const ScenePanel& panel, const View& view, std::vector<Command>& commands);
  void draw(const Ui& ui, const Projection& projection) const;
  void brush_control(Ui& ui, Stack& stack);
  /// In place of the keys that the chosen tool takes, if a finger is in use.
  void touch_controls(Ui& ui, Stack& stack, std::vector<Action>& actions);

 private:
  struct IconGrid;

  void choose(std::size_t index);
  void show_buttons(Ui& ui, IconGrid& grid, ToolGroup group);
  void show_button(Ui& ui, IconGrid& grid, std::size_t index);

  Editor& editor_;
  ToolOptions& options_;
  std::size_t chosen_ = 0;
  std::unique_ptr<Tool> tool_;
  Preview preview_;
  bool adding_ = false;     ///< as if Shift were down
  bool finishing_ = false;  ///< as if Enter had been pressed
  bool button_down_ = false;
  bool held_ = false;  ///< since a press that this tool saw
};

}  // namespace looplab
