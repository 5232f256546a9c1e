#include "engine/run/load.hpp"

#include "engine/run/interruption.hpp"

namespace looplab {

void FrameLoad::run(const Settings& settings) {
  if (settings.frame_cost_ms > 0) {
    const auto timed = probe_.time(Stage::logic);
    spend(from_ms(settings.frame_cost_ms));
  }
  if (const Duration spike = spikes_.take(clock_.now(), settings.frame_spike_ms, settings);
      spike > Duration::zero()) {
    const auto timed = probe_.time(Stage::spike);
    spend(spike);
  }
  if (settings.overload > 0) {
    const auto timed = probe_.time(Stage::overload);
    if (settings.clock == ClockKind::real) {
      on_device(settings, [&] { multiply(multiplies_to_do(settings)); });
    } else {
      spend(modelled_multiply * settings.overload);
    }
  }
}

void FrameLoad::spend(Duration work) {
  if (work > Duration::zero() && !cut_()) stay_busy(clock_, work, Interruption::period, cut_);
}

void FrameLoad::multiply(int count) {
  constexpr int slice = 1'000'000;
  for (; count > 0 && !cut_(); count -= slice) chain_.multiply(std::min(count, slice));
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

bool stay_busy(Clock& clock, Duration work, Duration slice, const std::function<bool()>& cut) {
  for (; work > slice; work -= slice) {
    clock.spend(slice);
    if (cut()) return false;
  }
  clock.spend(work);
  return true;
}

bool stay_busy(Clock& clock, Duration work, const std::stop_token& stop) {
  return stay_busy(clock, work, std::chrono::seconds(1), [&] { return stop.stop_requested(); });
}

}  // namespace looplab
