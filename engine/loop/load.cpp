#include "engine/loop/load.hpp"

namespace looplab {

void FrameLoad::run(const Settings& settings) {
  if (settings.frame_cost_ms > 0) {
    const auto timed = probe_.time(Stage::logic);
    clock_.spend(from_ms(settings.frame_cost_ms));
  }
  if (const Duration spike = spikes_.take(clock_.now(), settings.frame_spike_ms, settings);
      spike > Duration::zero()) {
    const auto timed = probe_.time(Stage::spike);
    clock_.spend(spike);
  }
  if (settings.overload > 0) {
    const auto timed = probe_.time(Stage::overload);
    if (settings.clock == ClockKind::real) {
      on_device(settings, [&] { chain_.multiply(settings.overload); });
    } else {
      clock_.spend(modelled_multiply * settings.overload);
    }
  }
}

Duration modelled_tick_time(const Settings& settings, std::int64_t ticks_run) {
  if (settings.clock == ClockKind::real) return {};
  return Duration(settings.scheduler == TickDesign::task_queue ? 20 : 2) * ticks_run;
}

Duration step_load(const Settings& settings, int bodies) {
  Duration load = from_ms(settings.step_cost_ms);
  if (settings.clock == ClockKind::modelled && settings.device == Device::phone) {
    load += to_duration(phone::modelled_step(bodies));
  }
  return load;
}

bool stay_busy(Clock& clock, Duration work, const std::stop_token& stop) {
  constexpr Duration slice = std::chrono::seconds(1);
  for (; work > slice; work -= slice) {
    clock.spend(slice);
    if (stop.stop_requested()) return false;
  }
  clock.spend(work);
  return true;
}

}  // namespace looplab
