// The Build page's column: what is selected, the world, and the overlays.
#pragma once

#include <vector>

#include "app/tools/actions.hpp"
#include "app/ui/kit/form.hpp"
#include "app/ui/live/tool_palette.hpp"

namespace looplab {

/// Which of a body's thrusters has its fields shown.
struct ShownThruster {
  int body = 0;
  std::size_t count = 0;
  std::size_t index = 0;
};

class Inspector {
 public:
  void show(Ui& ui, Rect rect, const View& view, Editor& editor, ToolPalette& tools,
            Settings& wanted, std::vector<Action>& actions);

 private:
  std::size_t tab_ = 0;
  ToolGroup tool_group_ = ToolGroup::hand;
  ShownThruster thruster_;
};

/// Shows the first of the selected bodies, and changes them all.
void inspect_bodies(Form& form, Editor& editor, const EngineAbout& engine);
/// Likewise, for their layers and sensors; and for one body, its thrusters and the camera.
void inspect_game(Form& form, Editor& editor, ShownThruster& shown);
void inspect_joint(Form& form, Editor& editor);

/// Returns it if the user has changed it. What `is_held` also does something when released.
std::optional<Binding> binding_fields(Form& form, const Binding& now, bool is_held);

/// `assign(body, value)` changes each selected body, if a value was given.
template <class Value, class Assign>
void set_on_selection(Editor& editor, const std::optional<Value>& given, Assign assign) {
  if (!given) return;
  editor.change("change the body", [&](Scene& scene) {
    for (BodySpec& body : scene.bodies) {
      if (editor.selection.bodies.contains(body.id)) assign(body, *given);
    }
  });
}

}  // namespace looplab
