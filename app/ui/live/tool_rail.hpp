// The tools beside the scene, and the one that is in use.
#pragma once

#include <memory>

#include "app/tools/tool.hpp"
#include "app/ui/world/scene_panel.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

class ToolRail {
 public:
  ToolRail(Editor& editor, ToolOptions& options) : editor_(editor), options_(options) {}

  /// Cuts the room that it needs off the left of `scene`. Unless `building`, it has only the
  /// brushes of a scene with foam.
  void show(Ui& ui, Rect& scene, const View& view, bool building);
  const ToolInfo& chosen() const { return all_tools()[chosen_]; }
  /// Ends any gesture.
  void restart() { choose(chosen_); }
  void put_away() {
    choose(0);
    sketch_.clear();
  }
  /// Whether the left button belongs to a tool, and not to dragging.
  bool has_pointer() const { return tool_ != nullptr; }
  void use(const Ui& ui, const ScenePanel& panel, const View& view, std::vector<Command>& commands);
  void draw(const Ui& ui, const Projection& projection) const;
  void brush_control(Ui& ui, Stack& stack);

 private:
  void choose(std::size_t index);

  Editor& editor_;
  ToolOptions& options_;
  std::size_t chosen_ = 0;
  std::unique_ptr<Tool> tool_;
  Sketch sketch_;
  bool button_down_ = false;
  bool held_ = false;  ///< since a press that this tool saw
};

}  // namespace looplab
