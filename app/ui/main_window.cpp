#include "app/ui/main_window.hpp"

#include "app/ui/help_overlay.hpp"
#include "app/ui/layout.hpp"
#include "app/ui/status_bar.hpp"
#include "app/ui/toolbar.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::string_view refused = "The simulator is too far behind to take that; try again.";

}  // namespace

MainWindow::MainWindow(Window& window, Runner& runner, MeasurementWriter& writer,
                       const WindowOptions& options)
    : window_(window),
      runner_(runner),
      chosen_scale_(options.ui_scale),
      gui_(window),
      ui_(gui_),
      history_(runner.settings()),
      exporter_(writer, options.export_folder) {
  runner.meter().add_observer(history_);
  ui_.scratch_points.reserve(8192);
  if (!gui_.has_system_font()) ui_.warn("No system font was found; install fonts-inter.");
}

void MainWindow::read_input(const Picture& shown) {
  const Rect whole{{}, window_.size()};
  const float scale = chosen_scale_ > 0 ? chosen_scale_ : natural_scale(whole.size());
  gui_.begin_frame(scale);
  ui_.begin_frame(scale, whole);
  exporter_.report(ui_);

  const View view{runner_.scene(),    shown,           history_, runner_.meter().since_change(),
                  runner_.settings(), runner_.paused()};
  requests_.settings = view.settings;
  for (const KeyPress& key : gui_.keys()) {
    if (const auto action = action_for(key)) requests_.actions.push_back(*action);
  }
  const Layout layout(ui_, whole);
  toolbar(ui_, layout.toolbar, view, requests_);
  scene_.read_pointer(ui_, layout.scene, shown, requests_.commands);
  controls_.show(ui_, layout.controls, view, requests_);
  rates_.show(ui_, layout.plot_tabs, layout.plots, view);
  status_bar(ui_, layout.status, view);
  help_overlay(ui_, whole, help_open_);
  send_requests();
}

void MainWindow::send_requests() {
  for (const Action action : requests_.actions) {
    apply_to_settings(action, requests_.settings);
    runner_.configure(requests_.settings);
    scene_.perform(action);
    perform(action);
  }
  if (requests_.settings.vsync != vsync_) {
    if (!window_.set_vsync(requests_.settings.vsync)) {
      ui_.warn("This display driver refuses vsync; the frame cap still applies.");
      requests_.settings.vsync = false;
    }
    vsync_ = requests_.settings.vsync;
  }
  runner_.configure(requests_.settings);

  // A refused release is tried until it goes through, or the body would stay held.
  if (release_owed_) release_owed_ = !runner_.post(Release{});
  for (const Command& command : requests_.commands) {
    if (runner_.post(command)) continue;
    ui_.warn(refused);
    release_owed_ = release_owed_ || std::holds_alternative<Release>(command);
  }
  requests_.actions.clear();
  requests_.commands.clear();
}

void MainWindow::perform(Action action) {
  switch (action) {
    case Action::toggle_pause:
      runner_.set_paused(!runner_.paused());
      history_.mark(runner_.paused() ? "Paused" : "Resumed");
      break;
    case Action::step_once:
      if (!runner_.step_once()) ui_.warn(refused);
      break;
    case Action::reset:
      requests_.commands.emplace_back(Reset{});
      history_.mark("Reset");
      break;
    case Action::export_csv:
      exporter_.export_csv();
      break;
    case Action::screenshot:
      screenshot_wanted_ = true;
      break;
    case Action::toggle_help:
      help_open_ = !help_open_;
      break;
    case Action::dismiss:
      help_open_ = false;
      break;
    case Action::quit:
      quit_ = true;
      break;
    default:
      break;
  }
}

void MainWindow::draw(const Picture& picture) {
  history_.set_bounds(picture.snapshot->bounds);
  warn_of_speed_limit();
  renderer_.begin_frame(window_.size(), window_.pixels_per_unit());
  for (const Rect& ground : ui_.grounds) renderer_.fill(ground, palette::card);
  if (const Escape* escape = scene_.draw(ui_, renderer_, picture, history_)) {
    ui_.callout(
        {Text("Escaped at {:.2f} s", to_seconds(escape->time)),
         Text("{:.1f} m/s, in a step of {:.1f} ms", escape->speed_m_s, to_ms(escape->step_length)),
         Text("x {:.2f} m, y {:.2f} m", escape->place.x, escape->place.y)});
  }
  if (ui_.landmarks.wanted()) describe_state(picture);
  ui_.end_frame();
  draw_calls_ = renderer_.draw_calls() + gui_.render();
}

void MainWindow::present() {
  if (std::exchange(screenshot_wanted_, false)) exporter_.save_screenshot(window_.read_pixels());
  window_.present();
}

Image MainWindow::screenshot() {
  read_input(runner_.picture());
  draw(runner_.picture());
  return window_.read_pixels();
}

void MainWindow::warn_of_speed_limit() {
  constexpr double quiet_for_s = 10;
  const std::int64_t steps = runner_.meter().progress().speed_limited_steps;
  const bool just_said =
      !ui_.notice().text.empty() && ImGui::GetTime() - ui_.notice().shown_at < quiet_for_s;
  if (steps > std::exchange(speed_limited_steps_, steps) && !just_said)
    ui_.warn(speed_limit_notice);
}

void MainWindow::describe_state(const Picture& picture) {
  Landmarks& out = ui_.landmarks;
  for (const Setting& setting : all_settings()) {
    out.state(setting.name, setting.format(setting.get(runner_.settings())));
  }
  const Snapshot& snapshot = *picture.snapshot;
  out.state("frame", std::to_string(ImGui::GetFrameCount()));
  out.state("rows", std::to_string(history_.size()));
  out.state("steps", std::to_string(snapshot.step));
  out.state("epoch", std::to_string(snapshot.epoch));
  out.state("bodies", std::to_string(snapshot.census.bodies));
  out.state("held", snapshot.grip ? "yes" : "no");
  out.state("paused", snapshot.stamp.paused ? "yes" : "no");
  out.state("help", help_open_ ? "yes" : "no");
  out.state("fits", scene_.camera().fits() ? "yes" : "no");
  out.state("draw-calls", std::to_string(draw_calls_));
  out.state("notice", ui_.notice().text);
}

}  // namespace looplab
