// The live world, with the loop's controls beside it.
#pragma once

#include "app/ui/live/live_panels.hpp"
#include "app/ui/sandbox/controls_panel.hpp"

namespace looplab {

class SandboxPage final : public Page {
 public:
  SandboxPage(LiveWorld& world, LivePanels& panels, Meter& meter, const Editor& editor,
              Preferences& preferences)
      : world_(world), panels_(panels), editor_(editor), controls_(meter, preferences) {}

  Pace pace() const override { return world_.pace(); }
  bool presents() const override { return true; }
  Text source_of_plots() const override { return world_.source_note(); }
  bool still() const override { return world_.still(); }
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  LiveWorld& world_;
  LivePanels& panels_;
  const Editor& editor_;
  ControlsPanel controls_;
  PublishedExperiment experiment_;
};

}  // namespace looplab
