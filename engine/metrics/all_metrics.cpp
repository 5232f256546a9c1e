// all_metrics: the table of a run's numbers.
#include <fmt/core.h>

#include "engine/metrics/summary.hpp"

namespace looplab {
namespace {

using S = Summary;

template <class Part, class Number>
Metric count(const char* key, const char* label, Part S::* part, Number Part::* member) {
  return {key, label, true, [=](const S& s) { return static_cast<double>(s.*part.*member); }};
}

Metric figure(const char* key, const char* label, double Figures::* member) {
  return {key, label, false, [=](const S& s) { return s.figures.*member; }};
}

Metric cpu_time(const char* key, const char* label, double Figures::* member) {
  return {key, label, false,
          [=](const S& s) { return has_cpu_times(s.settings) ? s.figures.*member : no_value; }};
}

Metric total_of(const FrameCount& counted) {
  return {std::string(counted.key), std::string(counted.label), true,
          [=](const S& s) { return static_cast<double>(s.figures.*counted.total); }};
}

Metric total_of(std::string_view key) {
  return total_of(*std::ranges::find(frame_counts, key, &FrameCount::key));
}

double step_length_ms(const Summary& summary) {
  const Progress& done = summary.progress;
  return done.steps > 0 ? to_ms(done.simulated) / static_cast<double>(done.steps) : no_value;
}

double cost_per_second_ms(const Summary& summary) {
  return summary.figures.timings[Timing::step].mean_ms * 1000 / step_length_ms(summary);
}

/// In the order of the JSON summary.
std::vector<Metric> single_numbers() {
  return {
      count("objects", "Objects", &S::census, &Census::objects),
      {"frames", "Frames", true, [](const S& s) { return static_cast<double>(s.frames()); }},
      count("steps", "Steps", &S::progress, &Progress::steps),
      {"wall_s", "Wall time (s)", false, [](const S& s) { return to_seconds(s.wall); }},
      {"simulated_s", "Simulated time (s)", false,
       [](const S& s) { return to_seconds(s.progress.simulated); }},
      {"dropped_s", "Dropped time (s)", false,
       [](const S& s) { return to_seconds(s.progress.dropped); }},
      figure("main_fps", "Main FPS", &Figures::main_fps),
      figure("sim_fps", "Simulator FPS", &Figures::sim_fps),
      {"realtime_factor", "Real-time factor", false, &S::realtime_factor},
      count("escaped", "Escaped bodies", &S::census, &Census::escaped),
      count("collided", "Collided bodies", &S::census, &Census::collided),
      count("bodies", "Bodies left", &S::census, &Census::bodies),
      total_of("repeated_frames"),
      total_of("skipped_snapshots"),
      total_of("backward_frames"),
      figure("low_1_fps", "1% low (FPS)", &Figures::low_1_fps),
      figure("low_01_fps", "0.1% low (FPS)", &Figures::low_01_fps),
      figure("stutter_share", "Stutter share", &Figures::stutter_share),
      cpu_time("main_cpu_s", "Main thread CPU time (s)", &Figures::main_cpu_s),
      cpu_time("sim_cpu_s", "Simulator CPU time (s)", &Figures::sim_cpu_s),
      {"lost_samples", "Lost samples", true,
       [](const S& s) { return static_cast<double>(s.lost_samples); }},
      {"energy_change", "Energy change", false,
       [](const S& s) { return s.figures.accuracy.energy_change().value_or(no_value); }},
      {"joint_error_m", "Joint error (m)", false,
       [](const S& s) { return s.figures.accuracy.joint_error_m(); }},
      {"overlap_m", "Overlap (m)", false,
       [](const S& s) { return s.figures.accuracy.overlap_m(); }},
      count("presses", "Presses", &S::progress, &Progress::presses),
      count("lost_presses", "Lost presses", &S::progress, &Progress::lost_presses),
      count("doubled_presses", "Doubled presses", &S::progress, &Progress::doubled_presses),
      count("score", "Score", &S::census, &Census::score),
      figure("shown_fps", "Shown FPS", &Figures::shown_fps),
      total_of("discarded_frames"),
      total_of("torn_frames"),
      total_of("missed_deadlines"),
      {"drift_ms", "Drift (ms)", false, [](const S& s) { return to_ms(s.progress.drift); }},
      figure("shown_low_1_fps", "Shown 1% low (FPS)", &Figures::shown_low_1_fps),
      figure("judder_ms", "Judder (ms)", &Figures::judder_ms),
      {"camera_lag_ms", "Camera lag (ms)", false,
       [](const S& s) { return s.figures.camera.lag_ms(); }},
      {"camera_shake_mm", "Camera shake (mm)", false,
       [](const S& s) { return s.figures.camera.shake_mm(); }},
      {"rise_m", "Rise of the watched body (m)", false,
       [](const S& s) { return s.figures.rise.metres(); }},
  };
}

}  // namespace

std::span<const Metric> all_metrics() {
  static const std::vector<Metric> metrics = [] {
    std::vector<Metric> all = single_numbers();
    for (const FrameCount& counted : frame_counts) {
      if (std::ranges::count(all, counted.key, &Metric::key) == 0) all.push_back(total_of(counted));
    }
    for (std::size_t i = 0; i < timings.size(); ++i) {
      for (const SpreadPart& part : spread_parts) {
        all.push_back({fmt::format("{}_{}_ms", timings[i].key, part.key),
                       fmt::format("{}, {} (ms)", timings[i].label, part.key), false,
                       [i, ms = part.ms](const S& s) {
                         return s.figures.timings[i].count > 0 ? s.figures.timings[i].*ms
                                                               : no_value;
                       },
                       true});
      }
    }
    all.push_back({"step_length_ms", "Step length (ms)", false, step_length_ms, true});
    all.push_back({"cost_per_second_ms", "Cost (ms for each simulated second)", false,
                   cost_per_second_ms, true});
    return all;
  }();
  return metrics;
}

}  // namespace looplab
