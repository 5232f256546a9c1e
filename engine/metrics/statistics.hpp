// What the samples of a stretch of time add up to. docs/metrics.md defines each figure.
#pragma once

#include "engine/metrics/accuracy.hpp"
#include "engine/metrics/distribution.hpp"
#include "engine/metrics/histogram.hpp"
#include "engine/metrics/judder_gauge.hpp"
#include "engine/metrics/step_turns.hpp"
#include "engine/metrics/stutter_gauge.hpp"
#include "engine/metrics/timings.hpp"

namespace looplab {

struct Spread {
  std::int64_t count = 0;
  double mean_ms = 0;
  double p50_ms = 0;
  double p95_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
  double total_ms = 0;
};

Spread spread_of(const Distribution& values);

struct SpreadPart {
  std::string_view key;
  double Spread::* ms;
};

inline constexpr std::array spread_parts{
    SpreadPart{"mean", &Spread::mean_ms}, SpreadPart{"p50", &Spread::p50_ms},
    SpreadPart{"p95", &Spread::p95_ms}, SpreadPart{"p99", &Spread::p99_ms},
    SpreadPart{"max", &Spread::max_ms}};

/// The wait to be read, and then the parts of `latency_part_timings`.
using PressParts = std::array<double, 1 + latency_part_timings.size()>;

/// Small enough to copy about.
struct Figures {
  PerTiming<Spread> timings{};
  Histogram frame_histogram;
  Histogram step_histogram;
  double main_fps = 0;
  double sim_fps = 0;
  double realtime_factor = 0;  ///< while running
  double low_1_fps = 0;
  double low_01_fps = 0;
  double stutter_share = 0;
  double main_cpu_s = 0;
  double sim_cpu_s = 0;
  std::int64_t repeated_frames = 0;
  std::int64_t skipped_snapshots = 0;
  std::int64_t backward_frames = 0;
  Accuracy accuracy;
  double shown_fps = 0;  ///< of the frames that reach the screen
  std::int64_t discarded_frames = 0;
  std::int64_t torn_frames = 0;
  std::int64_t missed_deadlines = 0;
  double judder_ms = 0;
  PressParts press_parts_ms{};  ///< means over presses, which add up to the press latency
};

class Statistics {
 public:
  void add(const FrameSample& frame);
  void add(const StepSample& step);
  void add(const EditSample& edit) { distributions_.add(edit); }
  void clear();

  Figures figures() const;
  const Distribution& distribution(Timing timing) const { return distributions_[timing]; }

 private:
  struct Sums {
    StepTurn turns;  ///< all of them, as one
    Tally shown_intervals;
    JudderGauge judder;
    PressParts press_parts{};  ///< in ms, each times its reading's gap in ms
    Histogram frame_histogram;
    Histogram step_histogram;
    StutterGauge stutter;
    Duration main_cpu{};
    Duration sim_cpu{};
    std::int64_t repeated = 0;
    std::int64_t skipped = 0;
    std::int64_t backward = 0;
    std::int64_t discarded = 0;
    std::int64_t torn = 0;
    std::int64_t missed = 0;
    Accuracy accuracy;
  };

  void add(const std::optional<StepTurn>& turn);

  PerTiming<Distribution> distributions_;
  InputLatencies inputs_;
  StepTurns turns_;
  Sums sums_;
  Time last_present_{};
  Time start_{};
};

}  // namespace looplab
