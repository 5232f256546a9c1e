// The window as the loop's display: it lays the panels out, and passes what they ask for to the
// runner. Main thread only.
#pragma once

#include "app/ui/controls_panel.hpp"
#include "app/ui/exporter.hpp"
#include "app/ui/rates_panel.hpp"
#include "app/ui/scene_panel.hpp"
#include "app/ui/window_options.hpp"
#include "engine/loop/runner.hpp"

namespace looplab {

class MainWindow final : public Display {
 public:
  MainWindow(Window& window, Runner& runner, MeasurementWriter& writer,
             const WindowOptions& options);

  void read_input(const Picture& shown) override;
  void draw(const Picture& picture) override;
  void present() override;

  /// Draws the window as it stands, without advancing the run.
  Image screenshot();

  void warn(std::string_view text) { ui_.warn(text); }
  bool closed() const { return quit_ || gui_.close_requested(); }
  /// In the last frame.
  int draw_calls() const { return draw_calls_; }

 private:
  void perform(Action action);
  void send_requests();
  void warn_of_speed_limit();
  void describe_state(const Picture& picture);

  Window& window_;
  Runner& runner_;
  float chosen_scale_;
  Gui gui_;
  Ui ui_;
  SceneRenderer renderer_;
  History history_;
  Exporter exporter_;

  ScenePanel scene_;
  ControlsPanel controls_;
  RatesPanel rates_;

  Requests requests_;
  bool release_owed_ = false;
  bool vsync_ = false;
  std::int64_t speed_limited_steps_ = 0;
  bool help_open_ = false;
  bool screenshot_wanted_ = false;
  bool quit_ = false;
  int draw_calls_ = 0;
};

}  // namespace looplab
