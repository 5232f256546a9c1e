#include "engine/run/load.hpp"

#include "engine/run/interruption.hpp"

namespace looplab {

Duration FrameLoad::begin_frame(const Settings& settings, double share,
                                const std::optional<FrameCost>& captured) {
  const Duration cost = captured ? captured->logic : next_cost(settings);
  const Duration unshared = captured ? captured->serial : Duration();
  spend_as(Stage::logic, to_duration(cost * share) + unshared);
  const Duration spike = spikes_.take(clock_.now(), settings.frame_spike_ms, settings);
  spend_as(Stage::spike, spike);
  serial_ = unshared + spike;
  overload(settings, share);
  return cost;
}

void FrameLoad::run_share(const Settings& settings, Duration cost, double share) {
  spend_as(Stage::logic, to_duration(cost * share));
  overload(settings, share);
}

Duration FrameLoad::next_cost(const Settings& settings) {
  const double sigma = settings.cost_spread;
  if (sigma == 0) return from_ms(settings.frame_cost_ms);
  if (std::exchange(seed_, settings.seed) != settings.seed)
    spread_ = Random::stream(RandomStream::cost_spread, settings.seed);
  // The second term makes the factor's mean 1.
  return from_ms(settings.frame_cost_ms * std::exp(sigma * spread_.normal() - sigma * sigma / 2));
}

void FrameLoad::overload(const Settings& settings, double share) {
  if (settings.overload == 0 || share == 0) return;
  const auto timed = probe_.time(Stage::overload);
  const auto count = static_cast<int>(std::lround(multiplies_to_do(settings) * share));
  if (settings.emulated() && settings.multiply_ns > 0) {
    const double phones_ns = settings.multiply_ns * settings.main_factor;
    multiply_within(static_cast<int>(std::lround(settings.overload * share)),
                    from_ms(settings.overload * share * phones_ns / 1e6));
  } else if (settings.clock == ClockKind::real) {
    on_device(settings, [&] { multiply(count); });
  } else {
    spend(modelled_multiply * count);
  }
}

void FrameLoad::spend_as(Stage stage, Duration work) {
  if (work <= Duration::zero()) return;
  const auto timed = probe_.time(stage);
  spend(work);
}

void FrameLoad::spend(Duration work) {
  if (work > Duration::zero() && !cut_()) stay_busy(clock_, work, Interruption::period, cut_);
}

void FrameLoad::multiply(int count) {
  constexpr int slice = 1'000'000;
  for (; count > 0 && !cut_(); count -= slice) chain_.multiply(std::min(count, slice));
}

// It takes that time whatever this computer's speed is: a fast one waits, and a slow one stops.
void FrameLoad::multiply_within(int count, Duration time) {
  constexpr int slice = 10'000;
  const Duration end = clock_.stage_time() + time;
  for (; count > 0 && clock_.stage_time() < end && !cut_(); count -= slice)
    chain_.multiply(std::min(count, slice));
  spend(end - clock_.stage_time());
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

}  // namespace looplab
