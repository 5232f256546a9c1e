// The foam's brushes. Strokes go to the world as they are made, and into the scene as one edit.
#pragma once

#include <algorithm>
#include <utility>

#include "app/tools/tool.hpp"

namespace looplab {

inline void add_foam(Scene& scene) {
  constexpr float cells_across = 1400;
  scene.foam =
      FoamSpec{.cell = std::clamp(std::max(scene.bounds.size.x, scene.bounds.size.y) / cells_across,
                                  0.02F, 1.0F)};
}

class BrushTool final : public Tool {
 public:
  BrushTool(FoamTool tool, Team team) : edit_{.tool = tool, .team = team} {}

  void update(const ToolInput& input, ToolContext& context) override {
    take_back_if_cancelled(input, context.editor);
    if (input.over_scene || input.held)
      context.preview.shape(Circle{context.options.brush_radius}, {input.point});
    if (input.pressed) {
      edit_.to = input.point;
      if (!context.editor.scene().foam) context.editor.change("add foam", add_foam);
    }

    // By time and not by frame, so that a brush is as strong at any frame rate above this.
    constexpr double period_s = 0.03;
    const bool due = input.held && input.time_s - last_s_ >= period_s;
    if (input.pressed || due || (input.released && input.point != edit_.to)) stroke(input, context);
    if (input.released) finish(context.editor);
  }

  void finish(Editor& editor) override {
    const std::vector<FoamEdit> strokes = std::exchange(strokes_, {});
    if (strokes.empty() || !editor.scene().foam) return;
    editor.change(
        "brush",
        [&](Scene& scene) {
          scene.foam->strokes.insert(scene.foam->strokes.end(), strokes.begin(), strokes.end());
        },
        true);
  }

 private:
  /// The world already has the strokes, and drops them only on undoing an edit that it has seen.
  void take_back_if_cancelled(const ToolInput& input, Editor& editor) {
    if (with_cancelled_ && !editor.unsent() &&
        std::exchange(with_cancelled_, nullptr) == editor.shared_scene())
      editor.undo();
    if (!input.cancelled) return;
    const std::shared_ptr<const Scene> before = editor.shared_scene();
    finish(editor);
    if (editor.shared_scene() != before) with_cancelled_ = editor.shared_scene();
  }

  void stroke(const ToolInput& input, ToolContext& context) {
    last_s_ = input.time_s;
    edit_.from = edit_.to;
    edit_.to = input.point;
    edit_.radius = context.options.brush_radius;
    edit_.kernel = context.settings.kernel;
    // The smoothing brush does nothing else, so it uses the widest kernel.
    edit_.kernel_radius =
        edit_.tool == FoamTool::smooth ? FoamEdit::widest_kernel : context.settings.kernel_radius;
    context.commands.emplace_back(EditFoam{{strokes_.emplace_back(edit_.tamed())}});
  }

  FoamEdit edit_;
  double last_s_ = 0;
  std::vector<FoamEdit> strokes_;  ///< of this gesture
  std::shared_ptr<const Scene> with_cancelled_;
};

}  // namespace looplab
