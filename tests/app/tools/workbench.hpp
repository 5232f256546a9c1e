// An editor, a world that follows it, and the tools.
#pragma once

#include "app/tools/selection_edits.hpp"
#include "app/tools/tool.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab::test {

struct Workbench {
  explicit Workbench(const std::shared_ptr<const Scene>& start, const Settings& chosen = {})
      : editor(start), simulation(start, chosen, probe) {
    sync();
  }

  void sync() {
    for (const Command& command : std::exchange(commands, {})) simulation.apply(command);
    if (editor.unsent()) simulation.apply(*editor.unsent());
    editor.sent();
    simulation.write(snapshot);
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) simulation.step(Seconds(1.0 / 60));
    sync();
  }

  /// One frame. Returns the draft that the window would show.
  const Draft* use(Tool& tool, ToolInput input) {
    input.shift = shift;
    input.ctrl = ctrl;
    const LiveScene live(picture);
    Preview preview;
    ToolContext context{live, settings, options, editor, commands, preview};
    tool.update(input, context);
    sync();
    return preview.draft;
  }
  void drag(Tool& tool, Vec2 from, Vec2 to) {
    use(tool, {from, true, true, true});
    use(tool, {to, true, false, true});
    use(tool, {to, true, false, false, true});
  }
  void drag(std::string_view label, Vec2 from, Vec2 to) {
    const auto english = [](const ToolInfo& tool) { return tool.label.english(); };
    drag(*std::ranges::find(all_tools(), label, english)->make(), from, to);
  }
  void click(std::string_view label, Vec2 at) { drag(label, at, at); }

  template <class Edit, class... Arguments>
  void edit(Edit what, Arguments... arguments) {
    SelectionEdits edits(editor, picture);
    (edits.*what)(std::move(arguments)...);
    sync();
  }

  const Scene& scene() const { return editor.scene(); }
  Pose pose_of(int body) const { return LiveScene(picture).pose_of(body).value(); }

  Editor editor;
  Probe probe;
  Simulation simulation;
  Snapshot snapshot;
  Picture picture{&snapshot};
  Settings settings;
  ToolOptions options;
  std::vector<Command> commands;
  bool shift = false;
  bool ctrl = false;
};

}  // namespace looplab::test
