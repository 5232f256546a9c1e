// The window as the loop's display: the frame around the pages, and what all of them share.
// Main thread only.
#pragma once

#include "app/ui/compare_page.hpp"
#include "app/ui/experiments_page.hpp"
#include "app/ui/exporter.hpp"
#include "app/ui/replay_page.hpp"
#include "app/ui/sandbox_page.hpp"
#include "app/ui/window_options.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {

class MainWindow final : private Display {
 public:
  MainWindow(Window& window, Runner& runner, MeasurementWriter& writer, RecordingWriter& recording,
             const WindowOptions& options);

  /// One turn of the runner's loop; or, while a page needs it suspended, a frame without it.
  void frame();

  /// Draws the window as it stands, without advancing the run.
  Image screenshot();

  void warn(std::string_view text) { ui_.warn(text); }
  bool closed() const { return quit_ || gui_.close_requested(); }
  /// In the last frame.
  int draw_calls() const { return draw_calls_; }

 private:
  void read_input() override;
  void draw(const Picture& picture) override;
  void present() override;

  /// Returns the room that is left for the page's own buttons.
  Rect show_toolbar(Rect rect);
  void perform(Action action);
  Page& page() { return *pages_.at(page_); }

  Window& window_;
  Runner& runner_;
  float chosen_scale_;
  Gui gui_;
  Ui ui_;
  SceneRenderer renderer_;
  Exporter exporter_;
  RecordingWriter& recording_;

  SandboxPage sandbox_;
  ComparePage compare_;
  ReplayPage replay_;
  ExperimentsPage experiments_;
  std::array<Page*, 4> pages_{&sandbox_, &compare_, &replay_, &experiments_};
  std::size_t page_ = 0;

  RealClock wall_;
  FrameLimiter idle_limiter_;
  std::vector<Action> actions_;
  bool help_open_ = false;
  bool screenshot_wanted_ = false;
  bool quit_ = false;
  int draw_calls_ = 0;
};

}  // namespace looplab
