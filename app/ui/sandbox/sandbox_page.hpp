// The live world, with the loop's controls beside it.
#pragma once

#include "app/ui/live/live_panels.hpp"
#include "app/ui/sandbox/controls_panel.hpp"

namespace looplab {

class SandboxPage final : public Page {
 public:
  SandboxPage(LiveWorld& world, LivePanels& panels, const Editor& editor, Preferences& preferences)
      : world_(world), panels_(panels), editor_(editor), controls_(editor, preferences) {}

  /// The name of the built-in scene that the user has just chosen, once.
  std::optional<std::string> take_chosen_scene() { return controls_.take_chosen_scene(); }

  Pace pace() const override { return world_.pace(); }
  bool still() const override { return world_.still(); }
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  LiveWorld& world_;
  LivePanels& panels_;
  const Editor& editor_;
  ControlsPanel controls_;
};

}  // namespace looplab
