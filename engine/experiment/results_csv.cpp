// The parts of report.hpp that are not HTML.
#include "engine/core/wording.hpp"
#include "engine/experiment/report.hpp"
#include "engine/experiment/sweep_log.hpp"
#include "engine/metrics/formats.hpp"
#include "engine/os/machine.hpp"

namespace looplab {
namespace {

// The released columns. Any new ones follow them; add those here when they are released.
constexpr std::string_view result_columns =
    "experiment scene run case repeat basis mode overload device frame_cost_ms step_cost_ms "
    "frame_spike_ms step_spike_ms spikes spike_every_s main_factor sim_factor step hz "
    "max_delta_ms max_steps clamp_ms handoff clock smoothing ghost display_hz fps vsync ticks "
    "tick_owner tick_state scheduler overlap ccd hold_energy speed_m_s wall_m seed warmup_s "
    "duration_s objects frames steps wall_s simulated_s dropped_s main_fps sim_fps "
    "realtime_factor escaped collided bodies repeated_frames skipped_snapshots backward_frames "
    "low_1_fps low_01_fps stutter_share main_cpu_s sim_cpu_s lost_samples frame_mean_ms "
    "frame_p50_ms frame_p95_ms frame_p99_ms frame_max_ms frame_work_mean_ms frame_work_p50_ms "
    "frame_work_p95_ms frame_work_p99_ms frame_work_max_ms step_mean_ms step_p50_ms step_p95_ms "
    "step_p99_ms step_max_ms snapshot_age_mean_ms snapshot_age_p50_ms snapshot_age_p95_ms "
    "snapshot_age_p99_ms snapshot_age_max_ms animation_error_mean_ms animation_error_p50_ms "
    "animation_error_p95_ms animation_error_p99_ms animation_error_max_ms input_latency_mean_ms "
    "input_latency_p50_ms input_latency_p95_ms input_latency_p99_ms input_latency_max_ms "
    "frame_lateness_mean_ms frame_lateness_p50_ms frame_lateness_p95_ms frame_lateness_p99_ms "
    "frame_lateness_max_ms step_lateness_mean_ms step_lateness_p50_ms step_lateness_p95_ms "
    "step_lateness_p99_ms step_lateness_max_ms frame_wait_mean_ms frame_wait_p50_ms "
    "frame_wait_p95_ms frame_wait_p99_ms frame_wait_max_ms step_wait_mean_ms step_wait_p50_ms "
    "step_wait_p95_ms step_wait_p99_ms step_wait_max_ms tick_mean_ms tick_p50_ms tick_p95_ms "
    "tick_p99_ms tick_max_ms other_load_cores state_hash terrain casters workers priority "
    "tile_cells show_tiles kernel kernel_radius_cells show_velocities show_contacts show_trails "
    "watch terrain_owner_mean_ms terrain_owner_p50_ms terrain_owner_p95_ms terrain_owner_p99_ms "
    "terrain_owner_max_ms terrain_job_mean_ms terrain_job_p50_ms terrain_job_p95_ms "
    "terrain_job_p99_ms terrain_job_max_ms edit_delay_mean_ms edit_delay_p50_ms edit_delay_p95_ms "
    "edit_delay_p99_ms edit_delay_max_ms engine solver_threads input taps_per_s render_cost_ms "
    "gpu_cost_ms cost_spread cores parallel_share swapchain frames_in_flight pacing delta_filter "
    "timer_noise_ms energy_change joint_error_m overlap_m presses lost_presses doubled_presses "
    "score shown_fps discarded_frames torn_frames missed_deadlines drift_ms picture_lag_mean_ms "
    "picture_lag_p50_ms picture_lag_p95_ms picture_lag_p99_ms picture_lag_max_ms submit_mean_ms "
    "submit_p50_ms submit_p95_ms submit_p99_ms submit_max_ms gpu_wait_mean_ms gpu_wait_p50_ms "
    "gpu_wait_p95_ms gpu_wait_p99_ms gpu_wait_max_ms gpu_mean_ms gpu_p50_ms gpu_p95_ms gpu_p99_ms "
    "gpu_max_ms display_wait_mean_ms display_wait_p50_ms display_wait_p95_ms display_wait_p99_ms "
    "display_wait_max_ms latency_step_wait_mean_ms latency_step_wait_p50_ms "
    "latency_step_wait_p95_ms latency_step_wait_p99_ms latency_step_wait_max_ms "
    "latency_processor_mean_ms latency_processor_p50_ms latency_processor_p95_ms "
    "latency_processor_p99_ms latency_processor_max_ms latency_queue_mean_ms latency_queue_p50_ms "
    "latency_queue_p95_ms latency_queue_p99_ms latency_queue_max_ms latency_gpu_mean_ms "
    "latency_gpu_p50_ms latency_gpu_p95_ms latency_gpu_p99_ms latency_gpu_max_ms "
    "latency_display_mean_ms latency_display_p50_ms latency_display_p95_ms latency_display_p99_ms "
    "latency_display_max_ms step_length_ms cost_per_second_ms load process ";

/// The columns before `engine` have 4, and later ones 6.
int decimals_of(const Metric& metric) {
  if (metric.whole) return 0;
  return result_columns.find(' ' + metric.key + ' ') < result_columns.find(" engine ") ? 4 : 6;
}

void describe(CsvLine& line, const Experiment& experiment, const Case& which,
              const Calibration& calibration, const RunResult& result, std::size_t run) {
  const std::size_t repeat = run / experiment.case_count();
  Settings settings = settings_for_repeat(which.settings, repeat);
  calibration.apply_to(settings);
  settings = in_effect(settings, {});

  line.text("experiment", printable(experiment.name));
  const auto& scene = which.scene ? which.scene : experiment.scene;
  line.text("scene", scene ? printable(scene->name) : "");
  line.count("run", static_cast<std::int64_t>(run) + 1);
  line.text("case", printable(experiment.label_of(which)));
  line.count("repeat", static_cast<std::int64_t>(repeat) + 1);
  line.text("basis", basis_of(settings));
  line.number("warmup_s", to_seconds(experiment.warmup), 3);
  line.number("duration_s", to_seconds(experiment.simulated.value_or(experiment.duration)), 3);
  const bool timed = settings.clock == ClockKind::real && os::knows_cpu_time();
  line.number("other_load_cores", timed ? std::optional(result.other_load) : std::nullopt, 2);
  line.text("state_hash", result.state_hash);
  for (const Metric& metric : all_metrics())
    line.number({metric.key}, result.value(metric), decimals_of(metric));
  describe_settings(line, settings);
}

const ColumnOrder& results_order() {
  thread_local const ColumnOrder order(
      result_columns, [](CsvLine& line) { describe(line, {}, {}, {}, result_of({}), 0); });
  return order;
}

/// `line` with these cells before its end. A column's name is the user's text too.
std::string with_cells(std::string line, const std::vector<std::string>& cells) {
  if (cells.empty()) return line;
  line.resize(line.size() - std::string_view("\r\n").size());
  line += ',';
  CsvLine more(line, CsvLine::Part::values);
  for (const std::string& cell : cells) more.text("", cell);
  more.end();
  return line;
}

}  // namespace

std::string results_header() { return results_order().header(); }

std::string results_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                        std::size_t run) {
  std::string text;
  results_order().append(text, [&](CsvLine& line) {
    describe(line, experiment, which, log.calibration, log.results.at(run), run);
  });
  return text;
}

std::string sweep_header(const Experiment& experiment) {
  const std::string usual = results_header();
  // A pivot table needs names that differ in more than their letter case.
  std::string taken = ',' + tidy(usual) + ',';
  std::vector<std::string> names;
  for (const Factor& factor : experiment.factors) {
    if (!factor.is_groups()) continue;
    std::string name = tidy(factor.name).empty() ? "group" : printable(factor.name);
    while (taken.find(',' + tidy(name) + ',') != std::string::npos) name += "_group";
    taken += tidy(name) + ',';
    names.push_back(std::move(name));
  }
  return with_cells(usual, names);
}

std::string sweep_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                      std::size_t run) {
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < experiment.factors.size(); ++i) {
    const Factor& factor = experiment.factors[i];
    if (factor.is_groups()) labels.push_back(printable(factor.levels[which.levels[i]].label));
  }
  return with_cells(results_row(experiment, which, log, run), labels);
}

std::vector<std::string> warnings_about(const Experiment& experiment, const SweepLog& log) {
  const std::vector<Case> cases = experiment.cases();
  return SweepTally(cases, log).warnings();
}

}  // namespace looplab
