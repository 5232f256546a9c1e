// The live world: it lays its panels out, and passes what they ask for to the runner.
#pragma once

#include <future>

#include "app/ui/controls_panel.hpp"
#include "app/ui/page.hpp"
#include "app/ui/rates_panel.hpp"
#include "app/ui/scene_panel.hpp"
#include "app/ui/ticks_panel.hpp"
#include "app/ui/timeline_panel.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/loop/runner.hpp"

namespace looplab {

class SandboxPage final : public Page {
 public:
  SandboxPage(Window& window, Runner& runner);

  Pace pace() const override { return calibration_.valid() ? Pace::sparing : Pace::live; }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

  /// The escape whose mark the user has just clicked, once.
  std::optional<Escape> take_clicked_escape() { return std::exchange(clicked_escape_, {}); }

 private:
  void show_plots(Ui& ui, const Layout& layout, const View& view);
  void perform(Ui& ui, Action action);
  void configure(Ui& ui, Settings wanted);
  void load(Ui& ui, const std::shared_ptr<const Scene>& scene);
  void finish_calibration(Ui& ui);
  void post_commands(Ui& ui);
  void warn_of_speed_limit(Ui& ui);
  void describe_state(Landmarks& out) const;

  Window& window_;
  Runner& runner_;
  History history_;
  Camera camera_;
  ScenePanel scene_{"scene", camera_};
  TimelinePanel timeline_;
  TicksPanel ticks_;
  ControlsPanel controls_;
  RatesPanel rates_;
  std::size_t plot_tab_ = 0;

  std::vector<Command> commands_;
  bool scene_clicked_ = false;
  std::optional<Escape> clicked_escape_;
  bool release_owed_ = false;
  bool vsync_ = false;
  std::int64_t speed_limited_steps_ = 0;
  std::future<Calibration> calibration_;
};

}  // namespace looplab
