// The Build page's column: what is selected, the world, and the overlays.
#pragma once

#include <vector>

#include "app/tools/actions.hpp"
#include "app/ui/kit/form.hpp"
#include "app/ui/live/tool_palette.hpp"

namespace looplab {

class Inspector {
 public:
  void show(Ui& ui, Rect rect, const View& view, Editor& editor, ToolPalette& tools,
            Settings& wanted, std::vector<Action>& actions);

 private:
  std::size_t tab_ = 0;
};

/// Shows the first of the selected bodies, and changes them all.
void inspect_bodies(Form& form, Editor& editor, const EngineAbout& engine);
void inspect_joint(Form& form, Editor& editor);

}  // namespace looplab
