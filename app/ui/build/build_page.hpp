// The live world, with all the tools and the inspector for editing its scene.
#pragma once

#include "app/tools/selection_edits.hpp"
#include "app/ui/build/edit_menu.hpp"
#include "app/ui/build/inspector.hpp"
#include "app/ui/live/live_panels.hpp"

namespace looplab {

class BuildPage final : public LivePage {
 public:
  BuildPage(LiveWorld& world, LivePanels& panels, Editor& editor, const ToolOptions& options)
      : LivePage(world), panels_(panels), editor_(editor), options_(options) {}

  /// Starts the world on the scene that the editor has just opened. A paused world stays paused.
  void load_opened_scene(Ui& ui, bool paused);

  bool uses_arrow_keys() const override {
    return paused() && panels_.tools.selects() && !editor_.selection.bodies.empty();
  }
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  void offer_select();
  void edit_selection(Ui& ui, Action action);
  void nudge(SelectionEdits& edits, Vec2 way);
  void paste_clipboard(Ui& ui, SelectionEdits& edits);
  void show_selection(Ui& ui, const LiveScene& live);

  LivePanels& panels_;
  Editor& editor_;
  const ToolOptions& options_;
  Inspector inspector_;
  EditMenu menu_;
  std::weak_ptr<const Scene> nudged_;  ///< by the last arrow key
  BodyIds nudged_bodies_;
};

}  // namespace looplab
