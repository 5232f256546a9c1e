// The live world, with the loop's controls beside it.
#pragma once

#include "app/ui/live/live_panels.hpp"
#include "app/ui/sandbox/controls_panel.hpp"

namespace looplab {

class SandboxPage final : public LivePage {
 public:
  SandboxPage(LiveWorld& world, LivePanels& panels, Meter& meter, const Editor& editor,
              Preferences& preferences)
      : LivePage(world), panels_(panels), editor_(editor), controls_(meter, preferences) {}

  bool presents() const override { return true; }
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  LivePanels& panels_;
  const Editor& editor_;
  ControlsPanel controls_;
  PublishedExperiment experiment_;
};

}  // namespace looplab
