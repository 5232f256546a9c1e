#include "engine/run/loaded_game.hpp"

namespace looplab::detail {

LoadedGame::LoadedGame(SandboxGame& sandbox, const Settings& frame_settings, SampleSink& sink,
                       Channels& channels, Interruption& interruption)
    : GameWrapper(sandbox),
      sandbox_(sandbox),
      frame_settings_(frame_settings),
      sink_(sink),
      channels_(channels),
      interruption_(interruption),
      // A loop may run `update` on either thread, so its load reports to the one that it is on.
      logic_probe_(sink.clock, [&sink](const Span& span) {
        Probe& probe = sink.calls.on_main_thread() ? sink.frame_probe : sink.step_probe;
        probe.report(span.stage, span.begin, span.end);
      }) {
  take_settings();
}

void LoadedGame::take_settings() {
  logic_options_ = frame_options();
  parallel_share_ = frame_settings_.parallel_share;
  captured_logic_ = costs_.to_update(logic_options_);
}

// Only the main thread can hear the user, so it passes that on to the others.
bool LoadedGame::logic_is_cut() {
  if (!sink_.calls.on_main_thread()) return channels_.logic_is_cut;
  if (interruption_.cuts_load()) channels_.logic_is_cut = true;
  return interruption_.has_cut_load();
}

bool LoadedGame::read_input() {
  bool go_on = true;
  costs_.note_own_render(
      time([&] { frame_load_.on_device(frame_options(), [&] { go_on = inner.read_input(); }); }));
  take_settings();
  return go_on;
}

void LoadedGame::update_alone(int bodies) {
  if (!frame_settings_.has_simulator()) costs_.expect_steps(frame_options().step_load(bodies));
  take_settings();
  begin_logic(1);
  costs_.start(logic_options_);
}

void LoadedGame::begin_logic(double share) {
  costs_.note_logic(time(
      [&] { shared_cost_ = frame_load_.begin_frame(logic_options_, share, captured_logic_); }));
  costs_.note_spike(frame_load_.serial_time());
}

void LoadedGame::update() {
  begin_logic(1);
  inner.update();
}

void LoadedGame::update_serial() {
  job_loads_.prepare();
  begin_logic(1 - parallel_share_);
  inner.update_serial();
}

void LoadedGame::update_share(int index, int shares) {
  FrameLoad& load = index == 0 ? frame_load_ : job_loads_.of(index);
  costs_.note_logic(
      time([&] { load.run_share(logic_options_, shared_cost_, parallel_share_ / shares); }));
  inner.update_share(index, shares);
}

void LoadedGame::join(const std::function<bool(Time)>& done_by) {
  inner.join(done_by);
  job_loads_.report_to(sink_.frame_probe);
}

void LoadedGame::acquire() {
  costs_.claim_work();
  inner.acquire();
}

void LoadedGame::draw(Time moment) {
  costs_.note_own_render(
      time([&] { frame_load_.on_device(frame_options(), [&] { inner.draw(moment); }); }));
  costs_.note_submission(time([&] { frame_load_.submit(costs_.to_submit(frame_options())); }));
}

void LoadedGame::present() {
  const Duration took = time([&] { inner.present(); });
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  if (!frame_settings_.vsync) costs_.note_own_render(took);
}

void LoadedGame::step(Seconds dt) {
  const Duration took = time([&] { loaded_step(dt); });
  if (!sandbox_.settings().has_simulator()) costs_.note_steps(took);
  sandbox_.send_events();
}

void LoadedGame::loaded_step(Seconds dt) {
  const LoadOptions options = load_options_of(sandbox_.settings());
  const DeviceTimer device(sink_.clock, options, options.sim_factor);
  inner.step(dt);
  const std::optional<SandboxGame::StepWork>& work = sandbox_.step_work();
  if (!work) return;

  // The phone's factor was fitted to physics, and says nothing about foam.
  cut_ = !phone_steps_.stretch(options, device.used(work->foam_cpu), [this](Duration extra) {
    return spend_in_step(extra);
  }) || !spend_in_step(options.step_load(work->bodies) + modelled_tick_time(work->empty_ticks));
  if (const Duration spike =
          step_spikes_.take(sink_.clock.now(), options.step_spikes, options.seed);
      spike > Duration::zero()) {
    const auto timed = sink_.step_probe.time(Stage::spike);
    cut_ = cut_ || !spend_in_step(spike);
  }
}

/// What the virtual clock charges for empty ticks; nothing on the real one.
Duration LoadedGame::modelled_tick_time(std::int64_t ticks_run) const {
  if (!sink_.clock.is_modelled()) return {};
  return Duration(sandbox_.settings().scheduler == TickDesign::task_queue ? 20 : 2) * ticks_run;
}

void LoadedGame::describe(StepSample& step) const {
  const Simulation& simulation = sandbox_.simulation();
  step.ticks = simulation.tick_time() + modelled_tick_time(simulation.empty_ticks_run());
  if (cut_) step.length = {};  // its time would mislead
}

bool LoadedGame::spend_in_step(Duration work) {
  // Modelled time costs nothing to wait for, so there only the longest steps are cut short.
  const bool whole = sink_.clock.is_modelled() && work <= std::chrono::seconds(1);
  return stay_busy(sink_.clock, work, whole ? work : Interruption::period,
                   [this] { return sandbox_.load_is_cut(); });
}

}  // namespace looplab::detail
