#include "engine/metrics/statistics.hpp"

namespace looplab {

Spread spread_of(const Distribution& values) {
  return {.count = values.tally().count,
          .mean_ms = values.tally().mean_ms(),
          .p50_ms = values.percentile_ms(50),
          .p95_ms = values.percentile_ms(95),
          .p99_ms = values.percentile_ms(99),
          .max_ms = to_ms(values.tally().max),
          .total_ms = to_ms(values.tally().total)};
}

void Statistics::add(const FrameSample& frame) {
  sums_.stutter.add(frame.interval);
  distributions_.add(frame, inputs_.add(frame));
  sums_.frame_histogram.add(frame.interval);
  sums_.main_cpu += frame.cpu;
  sums_.repeated += frame.repeated ? 1 : 0;
  sums_.backward += frame.backward ? 1 : 0;
  sums_.skipped += frame.skipped;
  if (!frame.discarded) sums_.shown_intervals.add(frame.shown_interval);
  sums_.discarded += frame.discarded ? 1 : 0;
  sums_.torn += frame.torn ? 1 : 0;
  sums_.missed += frame.missed_deadline ? 1 : 0;
}

void Statistics::add(const StepSample& step) {
  sums_.sim_cpu += step.simulator_cpu;
  if (!step.stepped()) return;
  distributions_.add(step);
  sums_.accuracy.add(step);
  sums_.step_histogram.add(step.took());
  if (!step.interval) return;
  sums_.step_intervals.add(*step.interval);
  sums_.simulated += step.length;
}

void Statistics::clear() {
  for (Distribution& each : distributions_) each.clear();
  inputs_.clear();
  sums_ = {};
}

Figures Statistics::figures() const {
  const Distribution& frames = distribution(Timing::frame);
  Figures figures{.frame_histogram = sums_.frame_histogram,
                  .step_histogram = sums_.step_histogram,
                  .main_fps = frames.tally().rate(),
                  .sim_fps = sums_.step_intervals.rate(),
                  .realtime_factor = sums_.step_intervals.total > Duration::zero()
                                         ? sums_.simulated / sums_.step_intervals.total
                                         : 0,
                  .low_1_fps = frames.low_rate(1),
                  .low_01_fps = frames.low_rate(0.1),
                  .stutter_share = sums_.stutter.share(),
                  .main_cpu_s = to_seconds(sums_.main_cpu),
                  .sim_cpu_s = to_seconds(sums_.sim_cpu),
                  .repeated_frames = sums_.repeated,
                  .skipped_snapshots = sums_.skipped,
                  .backward_frames = sums_.backward,
                  .accuracy = sums_.accuracy,
                  .shown_fps = sums_.shown_intervals.rate(),
                  .discarded_frames = sums_.discarded,
                  .torn_frames = sums_.torn,
                  .missed_deadlines = sums_.missed};
  for (std::size_t i = 0; i < timings.size(); ++i)
    figures.timings[i] = spread_of(distributions_[i]);
  return figures;
}

}  // namespace looplab
