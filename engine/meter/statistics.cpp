#include "engine/meter/statistics.hpp"

namespace looplab {

void Statistics::add(const FrameSample& frame) {
  sums_.stutter.add(frame.interval);
  last_present_ = frame.present;
  add(turns_.end_frame());
  const std::span<const InputLatency> answered = inputs_.add(frame);
  distributions_.add(frame, answered);
  for (const InputLatency& reading : answered) {
    const LatencyParts& later = frame.latency_parts;
    const std::array parts{reading.gap / 2, reading.latency - later.sum(),
                           later.processor, later.queue,
                           later.gpu,       later.display};
    for (std::size_t i = 0; i < parts.size(); ++i)
      sums_.press_parts[i] += to_ms(parts[i]) * to_ms(reading.gap);
  }
  if (frame.animation_error) sums_.judder.add(frame.advance, frame.shown_interval);
  // The first frame's way to an emulated screen is no time for which another was shown.
  if (!frame.discarded && (std::exchange(has_shown_, true) || !frame.emulated_display))
    shown_intervals_.add(frame.shown_interval);
  sums_.figures.frame_histogram.add(frame.interval);
  sums_.main_cpu += frame.cpu;
  for (const FrameCount& count : frame_counts) sums_.figures.*count.total += count.of_frame(frame);
}

void Statistics::add(const StepTiming& step) {
  // The thread may have begun this work before the stretch did.
  sums_.sim_cpu += std::min(step.simulator_cpu, std::max(step.end - start_, Duration()));
  add(turns_.add(step));
  if (!step.stepped()) return;
  distributions_.add(step);
  sums_.figures.step_histogram.add(step.took());
}

void Statistics::add(const std::optional<StepTurn>& turn) {
  if (!turn) return;
  sums_.turns.length += turn->length;
  sums_.turns.steps += turn->steps;
  sums_.turns.simulated += turn->simulated;
}

void Statistics::clear() {
  start_ = last_present_;
  turns_.start_over();
  for (Distribution& each : distributions_) each.clear();
  shown_intervals_.clear();
  inputs_.clear();
  sums_ = {};
}

Figures Statistics::figures() const {
  const Distribution& frames = distributions_[Timing::frame];
  const auto per_second_of_turns = [this](double amount) {
    return sums_.turns.length > Duration::zero() ? amount / to_seconds(sums_.turns.length) : 0;
  };
  Figures figures = sums_.figures;
  figures.main_fps = frames.tally().rate();
  figures.sim_fps = per_second_of_turns(static_cast<double>(sums_.turns.steps));
  figures.realtime_factor = per_second_of_turns(sums_.turns.simulated.count());
  figures.low_1_fps = frames.low_rate(1);
  figures.low_01_fps = frames.low_rate(0.1);
  figures.stutter_share = sums_.stutter.share();
  figures.main_cpu_s = to_seconds(sums_.main_cpu);
  figures.sim_cpu_s = to_seconds(sums_.sim_cpu);
  figures.shown_fps = shown_intervals_.tally().rate();
  figures.shown_low_1_fps = shown_intervals_.low_rate(1);
  figures.judder_ms = sums_.judder.mean_ms();
  if (const Tally& presses = distributions_[Timing::press_latency].tally(); presses.has_ranges()) {
    for (std::size_t i = 0; i < sums_.press_parts.size(); ++i)
      figures.press_parts_ms[i] = sums_.press_parts[i] / to_ms(presses.width);
  }
  for (std::size_t i = 0; i < timings.size(); ++i)
    figures.timings[i] = spread_of(distributions_[i]);
  return figures;
}

}  // namespace looplab
