// Select: picks bodies and joints, and moves, rotates, resizes and reshapes them.
#pragma once

#include <functional>

#include "app/tools/handles.hpp"
#include "app/tools/tool.hpp"

namespace looplab {

class SelectTool final : public Tool {
 public:
  void update(const ToolInput& input, ToolContext& context) override;

  /// What one kind of drag does to the scene as it was at the press.
  struct Reshaping {
    TextView label;
    BodyIds held;  ///< see Draft
    /// Returns a few words for the pointer. Throws Error if the pointer is in an impossible place.
    std::function<Text(Scene& scene, const ToolInput& input)> apply;
  };

 private:
  enum class Gesture { none, band, pressed, dragging };

  void press(const ToolInput& input, ToolContext& context);
  void pick_at_press(const ToolInput& input, ToolContext& context);
  void drag(const ToolInput& input, ToolContext& context);
  void release(ToolContext& context);

  Gesture gesture_ = Gesture::none;
  Vec2 start_;
  Selection at_press_;
  Selection if_clicked_;  ///< the selection after a press that never becomes a drag
  BodyIds kept_;          ///< which a band adds to
  Reshaping reshaping_;
  Scene posed_;                          ///< with the held bodies where they were at the press
  std::shared_ptr<const Scene> edited_;  ///< the editor's at the press
  std::optional<Draft> draft_;  ///< stays after the release, until the world shows the edit
};

}  // namespace looplab
