#include "app/ui/sandbox_page.hpp"

#include "app/ui/scene_overlay.hpp"
#include "app/ui/status_bar.hpp"
#include "app/ui/timing_panel.hpp"
#include "app/ui/toolbar.hpp"
#include "engine/core/wording.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::string_view refused = "The simulator is too far behind to take that; try again.";

constexpr std::array<std::string_view, 4> plot_titles{"Rates", "Timing", "Timeline", "Ticks"};

std::size_t first_plot_tab(const Scene& scene) { return scene.actors.empty() ? 0 : 3; }

}  // namespace

SandboxPage::SandboxPage(Window& window, Runner& runner)
    : window_(window),
      runner_(runner),
      history_(runner.settings()),
      controls_(runner.shared_scene()),
      plot_tab_(first_plot_tab(runner.scene())) {
  runner.meter().add_observer(history_);
  runner.meter().add_observer(timeline_);
}

void SandboxPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  finish_calibration(ui);
  const View view{runner_.scene(),    runner_.picture(), history_,
                  runner_.settings(), runner_.paused(),  calibration_.valid()};
  Settings wanted = view.settings;

  Toolbar toolbar(ui, layout.toolbar, actions);
  toolbar.transport(view.paused);
  toolbar.right({"Export CSV", "Save everything measured so far as new CSV files.", Icon::save},
                Action::export_csv);
  toolbar.right(
      {"Save recording", "Save the run so far as a new file that replays exactly.", Icon::record},
      Action::save_recording);
  toolbar.basis(view.settings);
  scene_clicked_ = scene_.read_pointer(ui, layout.scene, view.picture, commands_);
  controls_.show(ui, layout.controls, view, wanted, actions);
  show_plots(ui, layout, view);
  const Snapshot& snapshot = *view.picture.snapshot;
  status_bar(
      ui, layout.status, view.scene.description,
      Text("{}{} {}  ·  step {}  ·  {:.1f} s dropped", view.paused ? "Paused  ·  " : "",
           with_thousands(snapshot.census.bodies), snapshot.census.bodies == 1 ? "body" : "bodies",
           with_thousands(snapshot.step), to_seconds(history_.last_row().progress.dropped)));

  for (const Action action : actions) {
    apply_to_settings(action, wanted);
    configure(ui, wanted);  // at once, so that a step or a reset after it sees it
    scene_.perform(action);
    perform(ui, action);
  }
  configure(ui, wanted);
  post_commands(ui);
  if (const auto scene = controls_.take_chosen_scene()) load(ui, scene);
}

void SandboxPage::load(Ui& ui, const std::shared_ptr<const Scene>& scene) {
  // What describes this computer stays.
  Settings settings = scene->settings;
  settings.vsync = runner_.settings().vsync;
  settings.device = runner_.settings().device;
  settings.main_factor = runner_.settings().main_factor;
  settings.sim_factor = runner_.settings().sim_factor;
  commands_.emplace_back(LoadScene{scene, settings});
  post_commands(ui);
  history_.mark("Scene " + printable(scene->name));
  camera_.fit();
  plot_tab_ = first_plot_tab(*scene);
}

void SandboxPage::show_plots(Ui& ui, const Layout& layout, const View& view) {
  Rect strip = layout.plot_tabs;
  tabs(ui, strip, "plots", plot_titles, plot_tab_);
  if (plot_tab_ == 0) rates_.show(ui, strip, layout.plots, view);
  if (plot_tab_ == 1) timing_panel(ui, strip, layout.plots, view);
  if (plot_tab_ == 2) timeline_.show(ui, strip, layout.plots);
  if (plot_tab_ == 3) ticks_.show(ui, strip, layout.plots, *view.picture.snapshot, commands_);
}

void SandboxPage::perform(Ui& ui, Action action) {
  if (action == Action::toggle_pause) {
    runner_.set_paused(!runner_.paused());
    history_.mark(runner_.paused() ? "Paused" : "Resumed");
  } else if (action == Action::step_once) {
    if (!runner_.step_once()) ui.warn(refused);
  } else if (action == Action::reset) {
    commands_.emplace_back(Reset{});
    post_commands(ui);
    history_.mark("Reset");
  }
}

void SandboxPage::configure(Ui& ui, Settings wanted) {
  if (wanted.vsync != vsync_ && !window_.set_vsync(wanted.vsync)) {
    ui.warn("This display driver refuses vsync; the frame cap still applies.");
    wanted.vsync = false;
  }
  vsync_ = wanted.vsync;

  // Nothing may be labelled emulated before it is, so the device waits for its factors.
  if (needs_calibration(wanted)) {
    if (!calibration_.valid()) calibration_ = std::async(std::launch::async, calibrate);
    wanted.device = Device::host;
  }
  runner_.configure(wanted);
}

void SandboxPage::finish_calibration(Ui& ui) {
  if (!calibration_.valid() || calibration_.wait_for(Duration()) != std::future_status::ready)
    return;
  const Calibration fitted = calibration_.get();
  Settings settings = runner_.settings();
  settings.device = Device::phone;
  fitted.apply_to(settings);
  runner_.configure(settings);
  if (!fitted.warning.empty()) ui.warn(fitted.warning);
}

void SandboxPage::post_commands(Ui& ui) {
  // A refused release is tried until it goes through, or the body would stay held.
  if (release_owed_) release_owed_ = !runner_.post(Release{});
  for (const Command& command : commands_) {
    if (runner_.post(command)) continue;
    ui.warn(refused);
    release_owed_ = release_owed_ || std::holds_alternative<Release>(command);
  }
  commands_.clear();
}

void SandboxPage::draw(Ui& ui, SceneRenderer& renderer) {
  const Picture& picture = runner_.picture();
  history_.set_bounds(picture.snapshot->bounds);
  warn_of_speed_limit(ui);
  const Settings& settings = runner_.settings();
  scene_.draw(ui, renderer, picture, settings.ghost && settings.smoothing != Smoothing::none);
  if (const Escape* escape = draw_escapes(ui, *picture.snapshot, scene_.projection(), history_)) {
    if (scene_clicked_) clicked_escape_ = *escape;
    ui.callout(
        {Text("Escaped at {:.2f} s", to_seconds(escape->time)),
         Text("{:.1f} m/s, in a step of {:.1f} ms", escape->speed_m_s, to_ms(escape->step_length)),
         Text("x {:.2f} m, y {:.2f} m", escape->place.x, escape->place.y), "Click to replay it"});
  }
  if (ui.landmarks.wanted()) describe_state(ui.landmarks);
}

void SandboxPage::warn_of_speed_limit(Ui& ui) {
  constexpr double quiet_for_s = 10;
  const std::int64_t steps = runner_.meter().progress().speed_limited_steps;
  const bool just_said =
      !ui.notice().text.empty() && ImGui::GetTime() - ui.notice().shown_at < quiet_for_s;
  if (steps > std::exchange(speed_limited_steps_, steps) && !just_said) ui.warn(speed_limit_notice);
}

void SandboxPage::describe_state(Landmarks& out) const {
  for (const Setting& setting : all_settings()) {
    out.state(setting.name, setting.format(setting.get(runner_.settings())));
  }
  const Snapshot& snapshot = *runner_.picture().snapshot;
  out.state("rows", std::to_string(history_.size()));
  out.state("steps", std::to_string(snapshot.step));
  out.state("epoch", std::to_string(snapshot.epoch));
  out.state("bodies", std::to_string(snapshot.census.bodies));
  out.state("held", snapshot.grip ? "yes" : "no");
  out.state("paused", snapshot.stamp.paused ? "yes" : "no");
  out.state("fits", camera_.fits() ? "yes" : "no");
}

}  // namespace looplab
