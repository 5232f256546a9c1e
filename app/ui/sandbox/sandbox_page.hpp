// The live world: it lays its panels out, and passes what they ask for to the runner.
#pragma once

#include <future>
#include <thread>

#include "app/tools/preferences.hpp"
#include "app/ui/kit/page.hpp"
#include "app/ui/live/tool_rail.hpp"
#include "app/ui/plots/foam_panel.hpp"
#include "app/ui/plots/motion_panel.hpp"
#include "app/ui/plots/rates_panel.hpp"
#include "app/ui/plots/ticks_panel.hpp"
#include "app/ui/plots/timeline_panel.hpp"
#include "app/ui/sandbox/controls_panel.hpp"
#include "app/ui/sandbox/inspector.hpp"
#include "app/ui/world/body_overlay.hpp"
#include "app/ui/world/scene_panel.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/loop/runner.hpp"

namespace looplab {

class SandboxPage final : public Page {
 public:
  SandboxPage(Window& window, Runner& runner, Editor& editor, Preferences& preferences);

  Pace pace() const override { return calibration_.valid() ? Pace::sparing : Pace::live; }
  bool still() const override { return runner_.at_rest() && !calibration_.valid(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override {
    show(ui, layout, actions, false);
  }
  /// While `building` it has all the tools, and the inspector instead of the loop's controls.
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions, bool building);
  void draw(Ui& ui, SceneRenderer& renderer) override;

  /// The escape whose mark the user has just clicked, once.
  std::optional<Escape> take_clicked_escape() { return std::exchange(clicked_escape_, {}); }

  /// The name of the built-in scene that the user has just chosen, once.
  std::optional<std::string> take_chosen_scene() { return controls_.take_chosen_scene(); }
  /// Starts the world on that scene.
  void load(Ui& ui, const std::shared_ptr<const Scene>& scene, Settings settings, bool paused);
  /// For a page that has its own controls.
  void show_world_only(Ui& ui, Rect rect, const Settings& wanted,
                       const std::vector<Action>& actions);

 private:
  void edit(Action action);
  void show_plots(Ui& ui, const Layout& layout, const View& view);
  void perform(Ui& ui, Action action);
  void configure(Ui& ui, Settings wanted);

  void start_calibration();
  void finish_calibration(Ui& ui);
  void post_commands(Ui& ui);
  void warn_of_limits(Ui& ui);
  void describe_state(Landmarks& out) const;

  Window& window_;
  Runner& runner_;
  Editor& editor_;
  Preferences& preferences_;
  History history_;
  Camera camera_;
  ScenePanel scene_{"scene", camera_};
  TimelinePanel timeline_;
  TicksPanel ticks_;
  FoamPanel foam_;
  MotionPanel motion_;
  MotionOverlay overlay_;
  Inspector inspector_;
  ToolRail tools_;
  ControlsPanel controls_;
  RatesPanel rates_;
  std::size_t& plot_tab_;
  bool building_ = false;
  bool in_lesson_ = false;
  std::uint32_t epoch_shown_ = 0;
  std::optional<LoadScene> unsent_load_;

  std::vector<Command> commands_;
  bool scene_clicked_ = false;
  std::optional<Escape> clicked_escape_;
  bool release_owed_ = false;
  bool vsync_ = false;
  Progress warned_of_;
  std::future<std::optional<Calibration>> calibration_;
  std::jthread calibrator_;
};

/// The same live world, for editing.
class BuildPage final : public Page {
 public:
  explicit BuildPage(SandboxPage& sandbox) : sandbox_(sandbox) {}

  Pace pace() const override { return sandbox_.pace(); }
  bool still() const override { return sandbox_.still(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override {
    sandbox_.show(ui, layout, actions, true);
  }
  void draw(Ui& ui, SceneRenderer& renderer) override { sandbox_.draw(ui, renderer); }

 private:
  SandboxPage& sandbox_;
};

}  // namespace looplab
