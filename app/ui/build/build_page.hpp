// The live world, with all the tools and the inspector for editing its scene.
#pragma once

#include "app/ui/build/inspector.hpp"
#include "app/ui/live/live_panels.hpp"

namespace looplab {

class BuildPage final : public LivePage {
 public:
  BuildPage(LiveWorld& world, LivePanels& panels, Editor& editor, const ToolOptions& options)
      : LivePage(world), panels_(panels), editor_(editor), options_(options) {}

  /// Starts the world on the scene that the editor has just opened. A paused world stays paused.
  void load_opened_scene(Ui& ui, bool paused);

  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  void nudge_selection(Ui& ui, Vec2 way);
  void edit_selection(Action action);

  LivePanels& panels_;
  Editor& editor_;
  const ToolOptions& options_;
  Inspector inspector_;
};

}  // namespace looplab
