// The panels around the live world that keep their state from page to page: the tools and the
// plots. Also the toolbar, the status bar and the keys that Sandbox and Build have in common.
// Main thread only.
#pragma once

#include "app/tools/preferences.hpp"
#include "app/ui/live/live_world.hpp"
#include "app/ui/live/tool_palette.hpp"
#include "app/ui/plots/plot_tabs.hpp"

namespace looplab {

class LivePanels {
 public:
  LivePanels(LiveWorld& world, Meter& meter, Editor& editor, Preferences& preferences);

  /// Each page of the live world calls this in every frame. True if another page was the last to.
  bool attach_to(const Page& page) { return std::exchange(page_, &page) != &page; }
  /// Starts the world on the scene that the editor has just opened, in place of any guest. It gets
  /// its own settings, but keeps the user's engine in place of the default one.
  void load_opened_scene(Ui& ui, bool paused);

  /// What can run in place of the edited scene.
  enum class Guest { none, lesson, published_experiment };
  /// The edited scene's settings are kept for `take_back`.
  void lend(Ui& ui, Guest guest, const std::shared_ptr<const Scene>& scene, TextView name,
            const Settings& settings);
  /// Starts the edited scene again, if a guest has the world.
  void take_back(Ui& ui);
  Guest guest() const { return guest_; }
  /// Of the edited scene, even while a guest has the world.
  const Settings& own_settings() const {
    return guest_ == Guest::none ? world_.runner().settings() : own_settings_;
  }

  /// The escape whose mark the user has just clicked, once.
  std::optional<Escape> take_clicked_escape() { return std::exchange(clicked_escape_, {}); }

  // A page calls these in each frame, in this order, with its own panels in between.
  void show_toolbar(Ui& ui, const Layout& layout, const View& view, std::vector<Action>& actions);
  /// With the bar for playing. See LiveWorld::read_pointer.
  void show_stage(Ui& ui, Rect stage, bool edited, std::vector<Action>& actions);
  void use_tool(const Ui& ui, const View& view) {
    tools.use(ui, world_.scene_panel(), view, world_.commands());
  }
  /// Shows the plots and the status bar with `about` on its left.
  void show(Ui& ui, const Layout& layout, const View& view, TextView about);
  /// Ignores an action that is not about the settings, the world or the undo list.
  void perform(Ui& ui, Action action, Settings& wanted);
  /// Passes the settings, the commands and any edit to the world.
  void end_frame(Ui& ui, const Settings& wanted);
  /// After the world: the tool's preview and the escapes' marks.
  void draw(Ui& ui);

  ToolPalette tools;
  PlotTabs plots;

 private:
  /// Also ends any gesture, starts the plots again and selects those that suit the scene.
  void load(Ui& ui, const std::shared_ptr<const Scene>& scene, TextView name,
            const Settings& settings, bool paused);

  LiveWorld& world_;
  Editor& editor_;
  const Page* page_ = nullptr;
  Guest guest_ = Guest::none;
  Settings own_settings_;
  bool scene_clicked_ = false;
  std::optional<Escape> clicked_escape_;
};

}  // namespace looplab
