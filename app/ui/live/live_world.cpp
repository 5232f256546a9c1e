#include "app/ui/live/live_world.hpp"

#include "app/ui/world/escape_marks.hpp"
#include "app/ui/world/force_overlay.hpp"
#include "app/ui/world/play_bar.hpp"
#include "app/ui/world/scene_overlay.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr TextView refused = "The simulator is too far behind to take that; try again.";

}  // namespace

LiveWorld::LiveWorld(Window& window, Runner& runner, Editor& editor, Background& background)
    : window_(window),
      runner_(runner),
      editor_(editor),
      background_(background),
      history_(runner.settings()),
      scene_name_(editor.name()) {
  // The plots must go on. No load that the controls can set makes a step take that long.
  runner.meter().set_longest_wait(std::chrono::milliseconds(2500));
  runner.meter().add_observer(history_);
  runner.meter().add_observer(escapes_);
}

void LiveWorld::load(Ui& ui, const std::shared_ptr<const Scene>& scene, TextView name,
                     Settings settings, bool paused) {
  // What describes this computer stays.
  settings.vsync = runner_.settings().vsync;
  settings.main_factor = runner_.settings().main_factor;
  settings.sim_factor = runner_.settings().sim_factor;
  settings.multiply_ns = runner_.settings().multiply_ns;
  settings.reference_step_ms = runner_.settings().reference_step_ms;
  swap_sim_factor(settings);

  phone_wanted_ = false;
  unsent_load_ = LoadScene{scene, settings};
  if (needs_calibration(settings)) unsent_load_->settings.device = Device::host;
  post_commands(ui);
  configure(ui, settings);
  runner_.set_paused(paused);
  scene_name_ = Text(name);
  scene_name_.make_printable();
  history_.restart(runner_.settings());
  runner_.meter().note_change();
  if (notices_given_.contains(ui.notice().text.english())) ui.clear_notice();
  replaced_epoch_ = runner_.picture().snapshot->epoch;
  frames_of_old_steps_ = 2;
  camera_.fit();
}

View LiveWorld::begin_frame(Ui& ui) {
  finish_calibration(ui);
  viewed_scene_ = runner_.shared_scene();
  return {*viewed_scene_,
          runner_.picture(),
          history_,
          runner_.settings(),
          runner_.paused(),
          calibration_.running(),
          runner_.settings_in_effect().mode};
}

void LiveWorld::start_playing() {
  if (runner_.paused()) history_.mark("Resumed");
  resume();
  camera_.follow_again();
}

void LiveWorld::show_play_bar(Ui& ui, Rect& stage, std::vector<Action>& actions) {
  const Snapshot& shown = *runner_.picture().snapshot;
  const Progress& now = runner_.meter().progress();
  const std::pair situation(shown.epoch, runner_.settings());
  if (std::exchange(presses_are_for_, situation) != situation) presses_before_ = now;
  play_bar(ui, stage, shown, press_tally(now, presses_before_), actions);
}

bool LiveWorld::read_pointer(Ui& ui, Rect rect, bool tool_has_left_button, bool edited) {
  scene_panel_.use_scene_camera(!edited);
  scene_panel_.reserve_left_button(tool_has_left_button);
  return scene_panel_.read_pointer(ui, rect, runner_.picture(), commands_);
}

void LiveWorld::perform(Ui& ui, Action action) {
  scene_panel_.perform(action);
  if (action == Action::toggle_pause) {
    runner_.set_paused(!runner_.paused());
    history_.mark(translated(runner_.paused() ? "Paused" : "Resumed"));
  } else if (action == Action::step_once) {
    if (!runner_.step_once()) ui.warn(refused);
  } else if (action == Action::reset) {
    post_commands(ui);  // any edit first, so that the new world has it
    commands_.emplace_back(Reset{});
    post_commands(ui);
    history_.mark("Reset");
  }
}

void LiveWorld::configure(Ui& ui, Settings wanted) {
  if (wanted.vsync != vsync_ && !window_.set_vsync(wanted.vsync)) {
    ui.warn("This display driver refuses vsync; the frame cap still applies.");
    wanted.vsync = false;
  }
  vsync_ = wanted.vsync;

  swap_sim_factor(wanted);
  // Nothing may be labelled emulated before it is, so the device waits for its factors.
  if (needs_calibration(wanted)) {
    phone_wanted_ = true;
    if (!calibration_.running()) start_calibration(wanted.engine);
    wanted.device = Device::host;
  }
  runner_.configure(wanted);
}

// The phone's factor for steps is fitted to one engine.
void LiveWorld::swap_sim_factor(Settings& wanted) {
  const Settings& now = runner_.settings();
  if (wanted.engine == now.engine) return;
  sim_factors_[now.engine] = {now.sim_factor, now.reference_step_ms};
  std::tie(wanted.sim_factor, wanted.reference_step_ms) = sim_factors_[wanted.engine];
}

void LiveWorld::start_calibration(EngineKind engine) {
  calibration_ = background_.start(Background::Start::alone, [engine](const std::stop_token& stop) {
    return calibrate_for({engine}, [&] { return stop.stop_requested(); });
  });
}

void LiveWorld::finish_calibration(Ui& ui) {
  if (!calibration_.ready()) return;
  const Calibration fitted = calibration_.take().value_or(Calibration{});
  if (!std::exchange(phone_wanted_, false)) return;
  Settings settings = runner_.settings();
  settings.device = Device::phone;
  // If the engine was changed meanwhile, that one's calibration starts now.
  if (fitted.sim_factors.contains(settings.engine)) fitted.apply_to(settings);
  configure(ui, settings);
  if (!fitted.warning.empty()) ui.warn(verbatim(fitted.warning));
}

void LiveWorld::post_commands(Ui& ui) {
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

Picture LiveWorld::draw(Ui& ui, SceneRenderer& renderer, const Draft* draft) {
  const Picture picture = drafted_.of(runner_.picture(), draft);
  const Settings& settings = runner_.settings();
  runner_.collect_escapes();
  escapes_.follow(*picture.snapshot);
  scene_panel_.draw(ui, renderer, picture, settings.ghost && settings.smoothing != Smoothing::none);
  const Projection& projection = scene_panel_.projection();
  draw_foam_overlay(ui, *picture.snapshot, settings, projection);
  const Clip clip(ui, projection.viewport);
  overlay_.draw(ui, picture, projection, settings);
  draw_forces(ui, picture, projection);
  if (ui.landmarks.wanted()) describe_state(ui.landmarks);
  return picture;
}

const Escape* LiveWorld::draw_escape_marks(Ui& ui, TextView hint) {
  return draw_escapes(ui, runner_.picture(), scene_panel_.projection(), escapes_, hint);
}

// Each notice is given once for a world and its settings, as it hides the scene's description.
void LiveWorld::warn_of_limits(Ui& ui) {
  constexpr double quiet_for_s = 10;
  const Snapshot& shown = *runner_.picture().snapshot;
  const Progress& now = runner_.meter().progress();
  const std::pair situation(shown.epoch, runner_.settings());
  if (std::exchange(notices_are_for_, situation) != situation) {
    if (notices_given_.contains(ui.notice().text.english())) ui.clear_notice();
    notices_given_.clear();
    warned_of_ = now;
  }
  if (frames_of_old_steps_ > 0) {
    if (situation.first != replaced_epoch_) --frames_of_old_steps_;
    warned_of_ = now;
    return;
  }
  const bool line_is_taken = !ui.notice().empty() && ui.notice().age_s() < quiet_for_s;
  // An escape is what the user is watching, so no limit of the engine takes its place.
  constexpr TextView tunnelled =
      "A body has tunnelled: one step carried it right through the wall. Click its cross to replay "
      "that.";
  const bool has_escape = shown.census.escaped > std::exchange(escaped_, shown.census.escaped);
  if (has_escape && (!line_is_taken || notices_given_.contains(ui.notice().text.english())) &&
      notices_given_.insert(tunnelled.english()).second)
    ui.notify(tunnelled);
  if (notices_given_.contains(tunnelled.english())) return;

  // It takes a stretch of time to tell what matters from a passing hitch.
  constexpr std::chrono::seconds stretch{2};
  if (now.simulated + now.dropped < warned_of_.simulated + warned_of_.dropped + stretch) return;
  const auto notices =
      notices_for(now, shown.census, runner_.settings(), std::exchange(warned_of_, now));
  if (!line_is_taken && !notices.empty() && notices_given_.insert(notices.front()).second)
    ui.warn(translated(notices.front()));
}

void LiveWorld::describe_state(Landmarks& out) const {
  for (const Setting& setting : all_settings()) {
    out.state(setting.name, setting.format(setting.get(runner_.settings())));
  }
  const Snapshot& snapshot = *runner_.picture().snapshot;
  out.state("rows", std::to_string(history_.size()));
  out.state("markers", std::to_string(history_.markers().size()));
  out.state("steps", std::to_string(snapshot.step));
  out.state("epoch", std::to_string(snapshot.epoch));
  out.state("bodies", std::to_string(snapshot.census.bodies));
  out.state("asleep", std::to_string(std::ranges::count(snapshot.bodies, true, &BodyView::asleep)));
  out.state("held", snapshot.grip ? "yes" : "no");
  out.state("paused", snapshot.stamp.paused ? "yes" : "no");
  if (snapshot.terrain) {
    const std::optional<Team> team = snapshot.terrain->team_at(
        scene_panel_.projection().to_world(scene_panel_.pointer().position));
    out.state("foam at pointer", !team ? "none" : *team == Team::a ? "a" : "b");
  }
  out.state("joints", std::to_string(snapshot.geometry->scene->joints.size()));
  out.state("selected", editor_.selection.bodies.size() == 1
                            ? std::to_string(*editor_.selection.bodies.begin())
                            : "");
  out.state("bodies selected", std::to_string(editor_.selection.bodies.size()));
  std::string down;
  each_input(snapshot.held, [&](Input input) { down.append(input_names.at(input)) += ';'; });
  out.state("inputs down", down.empty() ? "none" : down);
  out.state("fits", camera_.fits() ? "yes" : "no");
}

}  // namespace looplab
