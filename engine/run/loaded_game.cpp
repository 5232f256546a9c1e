#include "engine/run/loaded_game.hpp"

namespace looplab::detail {

LoadedGame::LoadedGame(SandboxGame& sandbox, const Settings& frame_settings, FrameLoad frame_load,
                       JobLoads job_loads, Clock& clock, Probe& frame_probe, Probe& step_probe)
    : GameWrapper(sandbox),
      sandbox_(sandbox),
      frame_settings_(frame_settings),
      logic_settings_(frame_settings),
      frame_load_(std::move(frame_load)),
      job_loads_(std::move(job_loads)),
      clock_(clock),
      frame_probe_(frame_probe),
      step_probe_(step_probe) {}

bool LoadedGame::read_input() {
  bool go_on = true;
  costs_.note_own_render(
      time([&] { frame_load_.on_device(frame_settings_, [&] { go_on = inner.read_input(); }); }));
  logic_settings_ = frame_settings_;
  captured_logic_ = costs_.to_update(logic_settings_);
  return go_on;
}

void LoadedGame::update_alone(int bodies) {
  logic_settings_ = frame_settings_;
  if (logic_settings_.mode != Mode::multi) costs_.expect_steps(step_load(logic_settings_, bodies));
  captured_logic_ = costs_.to_update(logic_settings_);
  begin_logic(1);
  costs_.start(logic_settings_);
}

void LoadedGame::begin_logic(double share) {
  costs_.note_logic(time(
      [&] { shared_cost_ = frame_load_.begin_frame(logic_settings_, share, captured_logic_); }));
  costs_.note_spike(frame_load_.serial_time());
}

void LoadedGame::update() {
  begin_logic(1);
  inner.update();
}

void LoadedGame::update_serial() {
  job_loads_.prepare();
  begin_logic(1 - logic_settings_.parallel_share);
  inner.update_serial();
}

void LoadedGame::update_share(int index, int shares) {
  FrameLoad& load = index == 0 ? frame_load_ : job_loads_.of(index);
  costs_.note_logic(time([&] {
    load.run_share(logic_settings_, shared_cost_, logic_settings_.parallel_share / shares);
  }));
  inner.update_share(index, shares);
}

void LoadedGame::join(const std::function<bool(Time)>& done_by) {
  inner.join(done_by);
  job_loads_.report_to(frame_probe_);
}

void LoadedGame::acquire() {
  costs_.claim_work();
  inner.acquire();
}

void LoadedGame::draw(Time moment) {
  costs_.note_own_render(
      time([&] { frame_load_.on_device(frame_settings_, [&] { inner.draw(moment); }); }));
  costs_.note_submission(time([&] { frame_load_.submit(costs_.to_submit(frame_settings_)); }));
}

void LoadedGame::present() {
  const Duration took = time([&] { inner.present(); });
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  if (!frame_settings_.vsync) costs_.note_own_render(took);
}

void LoadedGame::step(Seconds dt) {
  const Duration took = time([&] { loaded_step(dt); });
  if (sandbox_.settings().mode != Mode::multi) costs_.note_steps(took);
}

void LoadedGame::loaded_step(Seconds dt) {
  const Settings& settings = sandbox_.settings();
  const DeviceTimer device(clock_, settings, settings.sim_factor);
  inner.step(dt);
  const std::optional<SandboxGame::StepWork>& work = sandbox_.step_work();
  if (!work) return;

  // The phone's factor was fitted to physics, and says nothing about foam.
  cut_ = !phone_steps_.stretch(settings, device.used(work->foam_cpu),
                               [this](Duration extra) { return spend_in_step(extra); }) ||
         !spend_in_step(step_load(settings, work->bodies) +
                        modelled_tick_time(settings, work->empty_ticks));
  if (const Duration spike = step_spikes_.take(clock_.now(), settings.step_spike_ms, settings);
      spike > Duration::zero()) {
    const auto timed = step_probe_.time(Stage::spike);
    cut_ = cut_ || !spend_in_step(spike);
  }
}

bool LoadedGame::spend_in_step(Duration work) {
  // Modelled time costs nothing to wait for, so there only the longest steps are cut short.
  const bool whole =
      sandbox_.settings().clock == ClockKind::modelled && work <= std::chrono::seconds(1);
  return stay_busy(clock_, work, whole ? work : Interruption::period,
                   [this] { return sandbox_.load_is_cut(); });
}

}  // namespace looplab::detail
