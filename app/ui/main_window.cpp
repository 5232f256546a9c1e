#include "app/ui/main_window.hpp"

#include "app/ui/help_overlay.hpp"
#include "app/ui/toolbar.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 4> page_titles{"Sandbox", "Compare", "Replay",
                                                      "Experiments"};
constexpr std::size_t replay_page = 2;

}  // namespace

MainWindow::MainWindow(Window& window, Runner& runner, MeasurementWriter& writer,
                       RecordingWriter& recording, const WindowOptions& options)
    : window_(window),
      runner_(runner),
      chosen_scale_(options.ui_scale),
      gui_(window),
      ui_(gui_),
      exporter_(writer, options.export_folder),
      recording_(recording),
      sandbox_(window, runner),
      compare_(runner),
      replay_(recording, options.export_folder),
      experiments_(options.export_folder) {
  if (!options.replay.empty()) {
    replay_.open_file(options.replay);
    page_ = replay_page;
  }
  if (!gui_.has_system_font()) ui_.warn("No system font was found; install fonts-inter.");
}

void MainWindow::frame() {
  if (const auto escape = sandbox_.take_clicked_escape(); escape && sandbox_.pace() == Pace::live) {
    runner_.suspend();
    replay_.open_run(&*escape);
    page_ = replay_page;
  }
  const Pace pace = page().pace();
  if (pace == Pace::live) {
    runner_.frame(*this);
    return;
  }
  runner_.suspend();
  idle_limiter_.wait(wall_, {.fps = pace == Pace::sparing ? 6.0 : 60.0});
  read_input();
  draw(runner_.picture());
  present();
}

void MainWindow::read_input() {
  const Rect whole{{}, window_.size()};
  const float scale = scale_for(whole.size(), chosen_scale_);
  gui_.begin_frame(scale);
  ui_.begin_frame(scale, whole);
  exporter_.report(ui_);

  actions_.clear();
  for (const KeyPress& key : gui_.keys()) {
    if (const auto action = action_for(key)) actions_.push_back(*action);
  }
  Layout layout(ui_, whole);
  layout.toolbar = show_toolbar(layout.toolbar);
  page().show(ui_, layout, actions_);
  help_overlay(ui_, whole, help_open_);
  for (const Action action : actions_) perform(action);
}

Rect MainWindow::show_toolbar(Rect rect) {
  ui_.fill(rect.cut_bottom(1), palette::line);
  Toolbar toolbar(ui_, rect.inset(ui_.pad(), ui_.gap()), actions_);
  toolbar.logo();

  Rect strip{{toolbar.rest.min.x, rect.min.y}, rect.max};
  std::size_t chosen = page_;
  tabs(ui_, strip, "page", page_titles, chosen);
  if (chosen != page_ && page().pace() == Pace::sparing) {
    ui_.warn("Nothing else may run while something is being timed. Wait for it, or cancel it.");
  } else if (chosen != page_) {
    page_ = chosen;
    page().enter();
  }
  toolbar.rest.min.x = strip.min.x + ui_.pad();

  toolbar.right({"Help", "Show the keys and what to try."}, Action::toggle_help);
  toolbar.right({"Screenshot", "Save the window as a new PNG file.", Icon::camera},
                Action::screenshot);
  return toolbar.rest;
}

void MainWindow::perform(Action action) {
  if (action == Action::export_csv) exporter_.export_csv();
  if (action == Action::save_recording) exporter_.save_recording(recording_.contents());
  if (action == Action::screenshot) screenshot_wanted_ = true;
  if (action == Action::toggle_help) help_open_ = !help_open_;
  if (action == Action::dismiss) help_open_ = false;
  if (action == Action::quit) quit_ = true;
}

void MainWindow::draw(const Picture& /*picture*/) {
  renderer_.begin_frame(window_.size(), window_.pixels_per_unit());
  for (const Rect& ground : ui_.grounds) renderer_.fill(ground, palette::card);
  page().draw(ui_, renderer_);
  if (ui_.landmarks.wanted()) {
    ui_.landmarks.state("frame", std::to_string(ImGui::GetFrameCount()));
    ui_.landmarks.state("page", page_titles.at(page_));
    ui_.landmarks.state("help", help_open_ ? "yes" : "no");
    ui_.landmarks.state("notice", ui_.notice().text);
  }
  ui_.end_frame();
  draw_calls_ = renderer_.draw_calls() + gui_.render();
}

void MainWindow::present() {
  if (std::exchange(screenshot_wanted_, false)) exporter_.save_screenshot(window_.read_pixels());
  window_.present();
}

Image MainWindow::screenshot() {
  read_input();
  draw(runner_.picture());
  return window_.read_pixels();
}

}  // namespace looplab
