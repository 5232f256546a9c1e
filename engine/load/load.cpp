#include "engine/load/load.hpp"

#include <utility>

#include "engine/load/interruption.hpp"

namespace looplab {

Duration FrameLoad::begin_frame(const LoadOptions& options, double share,
                                const std::optional<FrameCost>& captured) {
  const Duration cost = captured ? captured->logic : next_cost(options);
  const Duration unshared = captured ? captured->serial : Duration();
  spend_as(Stage::logic, to_duration(cost * share) + unshared);
  const Duration spike = spikes_.take(clock_.now(), options.frame_spikes, options.seed);
  spend_as(Stage::spike, spike);
  serial_ = unshared + spike;
  overload(options, share);
  return cost;
}

void FrameLoad::run_share(const LoadOptions& options, Duration cost, double share) {
  spend_as(Stage::logic, to_duration(cost * share));
  overload(options, share);
}

Duration FrameLoad::next_cost(const LoadOptions& options) {
  const double sigma = options.cost_spread;
  if (sigma == 0) return from_ms(options.frame_cost_ms);
  if (std::exchange(seed_, options.seed) != options.seed)
    spread_ = Random::stream(RandomStream::cost_spread, options.seed);
  // The second term makes the factor's mean 1.
  return from_ms(options.frame_cost_ms * std::exp(sigma * spread_.normal() - sigma * sigma / 2));
}

void FrameLoad::overload(const LoadOptions& options, double share) {
  if (options.overload == 0 || share == 0) return;
  const auto timed = probe_.time(Stage::overload);
  const auto count = static_cast<int>(std::lround(options.multiplies_to_do() * share));
  if (options.emulated() && options.multiply_ns > 0) {
    const double phones_ns = options.multiply_ns * options.main_factor;
    multiply_within(static_cast<int>(std::lround(options.overload * share)),
                    from_ms(options.overload * share * phones_ns / 1e6));
  } else if (options.clock == ClockKind::real) {
    on_device(options, [&] { multiply(count); });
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

bool stay_busy(Clock& clock, Duration work, Duration slice, const std::function<bool()>& cut) {
  for (; work > slice; work -= slice) {
    clock.spend(slice);
    if (cut()) return false;
  }
  clock.spend(work);
  return true;
}

}  // namespace looplab
