// Adds up the samples of a stretch of time, for a FrameMeter and for the sandbox alike.
#pragma once

#include "engine/meter/metrics.hpp"

namespace looplab {

class Statistics {
 public:
  void add(const FrameSample& frame);
  void add(const StepTiming& step);
  void add(Timing timing, Duration value) { distributions_[timing].add(value); }
  void clear();

  Figures figures() const;

 private:
  struct Sums {
    Figures figures;  ///< only its histograms and counts
    StepTurn turns;   ///< all of them, as one
    JudderGauge judder;
    StutterGauge stutter;
    PressParts press_parts{};  ///< in ms, each times its reading's gap in ms
    Duration main_cpu{};
    Duration sim_cpu{};
  };

  void add(const std::optional<StepTurn>& turn);

  PerTiming<Distribution> distributions_;
  Distribution shown_intervals_;
  InputLatencies inputs_;
  StepTurns turns_;
  Sums sums_;
  bool has_shown_ = false;
  Time last_present_{};
  Time start_{};
};

}  // namespace looplab
