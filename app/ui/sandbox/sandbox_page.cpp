#include "app/ui/sandbox/sandbox_page.hpp"

#include "app/ui/kit/status_bar.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/plots/timing_panel.hpp"
#include "app/ui/world/foam_overlay.hpp"
#include "app/ui/world/scene_overlay.hpp"
#include "engine/core/wording.hpp"
#include "engine/metrics/notices.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::string_view refused = "The simulator is too far behind to take that; try again.";

constexpr std::array<std::string_view, 6> plot_titles{"Rates", "Timing", "Timeline",
                                                      "Ticks", "Motion", "Foam"};
enum PlotTab : std::size_t { rates, timing, timeline, ticks, motion, foam };

/// The tab that the scene is about, or else `usual`.
std::size_t plot_tab_for(const Scene& scene, std::size_t usual) {
  if (scene.foam) return foam;
  if (scene.settings.watch != 0) return motion;
  const auto has_components = [](const ActorSpec& actor) { return !actor.components.empty(); };
  return std::ranges::any_of(scene.actors, has_components) ? ticks : usual < foam ? usual : rates;
}

}  // namespace

SandboxPage::SandboxPage(Window& window, Runner& runner, Editor& editor, Preferences& preferences)
    : window_(window),
      runner_(runner),
      editor_(editor),
      preferences_(preferences),
      history_(runner.settings()),
      tools_(editor, preferences.tools),
      controls_(preferences),
      plot_tab_(preferences.plot_tab) {
  plot_tab_ = plot_tab_for(runner.scene(), plot_tab_);
  runner.meter().add_observer(motion_);
  runner.meter().add_observer(history_);
  runner.meter().add_observer(timeline_);
  runner.meter().add_observer(foam_);
}

void SandboxPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions, bool building) {
  in_lesson_ = false;
  if (!std::exchange(building_, building) && building) plot_tab_ = motion;
  finish_calibration(ui);
  const std::shared_ptr<const Scene> scene =
      runner_.shared_scene();  // an edit may replace the runner's
  const View view{*scene,           runner_.picture(),   history_, runner_.settings(),
                  runner_.paused(), calibration_.valid()};
  Settings wanted = view.settings;

  Toolbar toolbar(ui, layout.toolbar, actions);
  toolbar.transport(view.paused);
  toolbar.right({"Export CSV", "Save everything measured so far as new CSV files.", Icon::save},
                Action::export_csv);

  toolbar.basis(view.settings);
  Rect stage = layout.scene;
  tools_.show(ui, stage, view, building);
  scene_.lend_left_button(tools_.has_pointer());
  scene_clicked_ = scene_.read_pointer(ui, stage, view.picture, commands_);

  if (building) {
    inspector_.show(ui, layout.controls, view, editor_, tools_, wanted, actions);
    if (editor_.selection.bodies.size() == 1) wanted.watch = *editor_.selection.bodies.begin();
  } else {
    controls_.show(ui, layout.controls, view, wanted, actions);
  }
  // After the inspector, so that a value left in a field goes to what was selected while typing.
  tools_.use(ui, scene_, view, commands_);
  show_plots(ui, layout, view);
  const Snapshot& snapshot = *view.picture.snapshot;
  const auto asleep = std::ranges::count(snapshot.bodies, true, &BodyView::asleep);
  const Text of_those = asleep > 0 ? Text(", {} asleep", with_thousands(asleep)) : Text("");
  status_bar(
      ui, layout.status,
      view.scene.description.empty() && building
          ? "Draw with the tools on the left. Space runs and pauses; R goes back to the start."
          : std::string_view(view.scene.description),
      Text("{}{} {}{}  ·  step {}  ·  {:.1f} s dropped", view.paused ? "Paused  ·  " : "",
           with_thousands(snapshot.census.bodies), snapshot.census.bodies == 1 ? "body" : "bodies",
           std::string_view(of_those), with_thousands(snapshot.step),
           to_seconds(history_.last_row().progress.dropped)));

  for (const Action action : actions) {
    apply_to_settings(action, wanted);
    configure(ui, wanted);  // at once, so that a step or a reset after it sees it
    scene_.perform(action);
    edit(action);
    perform(ui, action);
  }
  configure(ui, wanted);
  post_commands(ui);
  if (const auto problem = editor_.take_problem()) ui.warn(*problem);
}

void SandboxPage::show_world_only(Ui& ui, Rect rect, const Settings& wanted,
                                  const std::vector<Action>& actions) {
  in_lesson_ = true;
  building_ = false;
  configure(ui, wanted);
  finish_calibration(ui);
  tools_.put_away();
  scene_.lend_left_button(false);
  scene_.read_pointer(ui, rect, runner_.picture(), commands_);
  scene_clicked_ = false;
  for (const Action action : actions) {
    scene_.perform(action);
    perform(ui, action);
  }
  post_commands(ui);
}

void SandboxPage::edit(Action action) {
  if (action == Action::undo || action == Action::redo || action == Action::dismiss ||
      action == Action::reset)
    tools_.restart();
  if (action == Action::undo) editor_.undo();
  if (action == Action::redo) editor_.redo();
  if (!building_) return;
  if (action == Action::dismiss) editor_.selection = {};
  if (action == Action::remove) editor_.delete_selection();
  if (action == Action::duplicate) editor_.duplicate_selection(runner_.picture(), {1, 1});
  if (action == Action::select_all) {
    editor_.selection = {};
    for (const BodySpec& body : editor_.scene().bodies) editor_.selection.bodies.insert(body.id);
  }
}

void SandboxPage::load(Ui& ui, const std::shared_ptr<const Scene>& scene, Settings settings,
                       bool paused) {
  // What describes this computer stays.

  settings.vsync = runner_.settings().vsync;

  settings.main_factor = runner_.settings().main_factor;
  settings.sim_factor = runner_.settings().sim_factor;
  unsent_load_ = LoadScene{scene, settings};
  if (needs_calibration(settings)) unsent_load_->settings.device = Device::host;
  post_commands(ui);
  configure(ui, settings);
  runner_.set_paused(paused || (building_ && runner_.paused()));
  tools_.restart();
  history_.mark("Scene " + printable(scene->name));
  camera_.fit();
  plot_tab_ = plot_tab_for(*scene, building_ ? motion : rates);
}

void SandboxPage::show_plots(Ui& ui, const Layout& layout, const View& view) {
  Rect strip = layout.plot_tabs;
  if (plot_tab_ == foam && !view.scene.foam) plot_tab_ = rates;
  tabs(ui, strip, "plots", std::span(plot_titles).first(view.scene.foam ? foam + 1 : foam),
       plot_tab_);
  if (plot_tab_ == rates) rates_.show(ui, strip, layout.plots, view);
  if (plot_tab_ == timing) timing_panel(ui, strip, layout.plots, view);
  if (plot_tab_ == timeline) timeline_.show(ui, strip, layout.plots);
  if (plot_tab_ == ticks) ticks_.show(ui, strip, layout.plots, *view.picture.snapshot, commands_);
  if (plot_tab_ == motion) motion_.show(ui, strip, layout.plots);
  if (plot_tab_ == foam) foam_.show(ui, strip, layout.plots, view);
}

void SandboxPage::perform(Ui& ui, Action action) {
  if (action == Action::toggle_pause) {
    runner_.set_paused(!runner_.paused());
    history_.mark(runner_.paused() ? "Paused" : "Resumed");
  } else if (action == Action::step_once) {
    if (!runner_.step_once()) ui.warn(refused);
  } else if (action == Action::reset) {
    post_commands(ui);  // any edit first, so that the new world has it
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
    if (!calibration_.valid()) start_calibration();
    wanted.device = Device::host;
  }
  runner_.configure(wanted);
}

void SandboxPage::start_calibration() {
  std::packaged_task<std::optional<Calibration>(std::stop_token)> task(
      [](const std::stop_token& stop) {
        return calibrate_unless([&] { return stop.stop_requested(); });
      });
  calibration_ = task.get_future();
  calibrator_ = std::jthread(std::move(task));
}

void SandboxPage::finish_calibration(Ui& ui) {
  if (!calibration_.valid() || calibration_.wait_for(Duration()) != std::future_status::ready)
    return;
  const Calibration fitted = calibration_.get().value_or(Calibration{});
  Settings settings = runner_.settings();
  settings.device = Device::phone;
  fitted.apply_to(settings);
  runner_.configure(settings);
  if (!fitted.warning.empty()) ui.warn(fitted.warning);
}

void SandboxPage::post_commands(Ui& ui) {
  // The world must end up with the editor's scene, so these two are tried until they go through.
  if (unsent_load_ && runner_.post(*unsent_load_)) unsent_load_.reset();
  const auto send_edit = [this] {
    if (!unsent_load_ && editor_.unsent() && runner_.post(*editor_.unsent())) editor_.sent();
  };
  // A brush's strokes come after the edit that adds foam, and before the one that holds them.
  if (editor_.unsent() && !editor_.unsent()->foam_is_drawn) send_edit();
  // A refused release is tried until it goes through, or the body would stay held.
  if (release_owed_) release_owed_ = !runner_.post(Release{});
  for (const Command& command : commands_) {
    if (runner_.post(command)) continue;
    ui.warn(refused);
    release_owed_ = release_owed_ || std::holds_alternative<Release>(command);
  }
  commands_.clear();
  send_edit();
}

void SandboxPage::draw(Ui& ui, SceneRenderer& renderer) {
  const Picture& picture = runner_.picture();
  history_.set_bounds(picture.snapshot->bounds);
  if (std::exchange(epoch_shown_, picture.snapshot->epoch) != picture.snapshot->epoch)
    motion_.clear();
  warn_of_limits(ui);
  const Settings& settings = runner_.settings();
  scene_.draw(ui, renderer, picture, settings.ghost && settings.smoothing != Smoothing::none);
  draw_foam_overlay(ui, *picture.snapshot, settings, scene_.projection());
  {
    const Clip clip(ui, scene_.projection().viewport);
    if (building_ && preferences_.tools.snap)
      draw_grid(ui, picture.snapshot->bounds, scene_.projection(), ToolOptions::grid_m);
    overlay_.draw(ui, picture, scene_.projection(), settings);
    if (building_) draw_selection(ui, picture, scene_.projection(), editor_.selection);
  }
  tools_.draw(ui, scene_.projection());
  if (const Escape* escape = draw_escapes(ui, *picture.snapshot, scene_.projection(), history_)) {
    if (scene_clicked_) clicked_escape_ = *escape;
    ui.callout(
        {Text("Escaped at {:.2f} s", to_seconds(escape->time)),
         Text("{:.1f} m/s, in a step of {:.1f} ms", escape->speed_m_s, to_ms(escape->step_length)),
         Text("x {:.2f} m, y {:.2f} m", escape->place.x, escape->place.y),
         in_lesson_ ? "" : "Click to replay it"});
  }
  if (ui.landmarks.wanted()) describe_state(ui.landmarks);
}

void SandboxPage::warn_of_limits(Ui& ui) {
  constexpr double quiet_for_s = 10;
  const Progress& now = runner_.meter().progress();
  const Progress before = std::exchange(warned_of_, now);
  if (!ui.notice().text.empty() && ui.notice().age_s() < quiet_for_s) return;
  const auto notices = notices_for(now, runner_.settings(), before);
  if (!notices.empty()) ui.warn(notices.front());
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
  out.state("asleep", std::to_string(std::ranges::count(snapshot.bodies, true, &BodyView::asleep)));
  out.state("held", snapshot.grip ? "yes" : "no");
  out.state("paused", snapshot.stamp.paused ? "yes" : "no");
  if (snapshot.terrain) {
    const std::optional<Team> team =
        snapshot.terrain->team_at(scene_.projection().to_world(scene_.pointer().position));
    out.state("foam at pointer", !team ? "none" : *team == Team::a ? "a" : "b");
  }
  out.state("joints", std::to_string(snapshot.geometry->scene->joints.size()));
  out.state("selected", editor_.selection.bodies.size() == 1
                            ? std::to_string(*editor_.selection.bodies.begin())
                            : "");
  out.state("fits", camera_.fits() ? "yes" : "no");
}

}  // namespace looplab
