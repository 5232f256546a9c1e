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
  frame_load_.on_device(frame_settings_, [&] { go_on = inner.read_input(); });
  logic_settings_ = frame_settings_;
  return go_on;
}

void LoadedGame::update() {
  frame_load_.run(logic_settings_);
  inner.update();
}

void LoadedGame::update_serial() {
  job_loads_.prepare();
  shared_cost_ = frame_load_.begin_frame(logic_settings_, 1 - logic_settings_.parallel_share);
  inner.update_serial();
}

void LoadedGame::update_share(int index, int shares) {
  FrameLoad& load = index == 0 ? frame_load_ : job_loads_.of(index);
  load.run_share(logic_settings_, shared_cost_, logic_settings_.parallel_share / shares);
  inner.update_share(index, shares);
}

void LoadedGame::join(const std::function<bool(Time)>& done_by) {
  inner.join(done_by);
  job_loads_.report_to(frame_probe_);
}

void LoadedGame::draw(Time moment) {
  frame_load_.on_device(frame_settings_, [&] { inner.draw(moment); });
  frame_load_.submit(frame_settings_);
}

void LoadedGame::step(Seconds dt) {
  const Settings& settings = sandbox_.settings();
  const DeviceTimer device(clock_, settings, settings.sim_factor);
  inner.step(dt);
  const std::optional<SandboxGame::StepWork>& work = sandbox_.step_work();
  if (!work) return;

  // The phone's factor was fitted to physics, and says nothing about foam.
  cut_ = !spend_in_step(device.extra(work->foam_cpu) + step_load(settings, work->bodies) +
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
