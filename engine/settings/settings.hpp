// The value of every setting. A plain value, so it crosses threads by copy.
// Each field is described once, with its range, unit and help, in setting_table.cpp.
#pragma once

#include <cstdint>

namespace looplab {

enum class Mode { multi, single };
enum class StepPolicy { automatic, delta, fixed, accumulator };
enum class ClockKind { real, modelled };
enum class Device { host, phone };
enum class HandoffKind { latest, queue, swap, wait, try_lock, lock };
enum class Smoothing { none, interpolate, extrapolate };
enum class SpikePattern { periodic, random };
enum class TickOwner { actors, components };
enum class EmptyTickState { enabled, disabled, interval };
enum class TickDesign { looplab, task_queue };
enum class TerrainWay { parallel, async, on_owner };
enum class WorkerPriority { low, normal };
enum class KernelShape : std::uint8_t { bell, tent, box };

inline constexpr int most_casters = 8;
inline constexpr int most_workers = 8;

struct Settings {
  Mode mode = Mode::multi;
  StepPolicy step = StepPolicy::automatic;
  int objects = 360;
  int overload = 0;
  double frame_cost_ms = 0;
  double step_cost_ms = 0;
  double frame_spike_ms = 0;
  double step_spike_ms = 0;
  SpikePattern spikes = SpikePattern::periodic;
  double spike_every_s = 2;
  Device device = Device::host;
  double main_factor = 0;  ///< 0 until it is calibrated
  double sim_factor = 0;

  double hz = 60;
  double fps = 60;
  bool vsync = false;
  double max_delta_ms = 250;
  int max_steps = 8;
  double clamp_ms = 0;
  HandoffKind handoff = HandoffKind::latest;
  Smoothing smoothing = Smoothing::none;
  bool ghost = false;
  double display_hz = 0;
  ClockKind clock = ClockKind::real;

  int ticks = 0;
  TickOwner tick_owner = TickOwner::actors;
  EmptyTickState tick_state = EmptyTickState::enabled;
  TickDesign scheduler = TickDesign::looplab;
  bool overlap = false;

  bool ccd = true;
  bool hold_energy = false;
  double speed_m_s = 2.5;
  double wall_m = 0;
  std::uint32_t seed = 1;

  TerrainWay terrain = TerrainWay::parallel;
  int casters = 0;
  int workers = 0;
  WorkerPriority priority = WorkerPriority::low;
  int tile = 128;
  bool show_tiles = false;
  KernelShape kernel = KernelShape::bell;
  int kernel_radius = 16;

  bool show_velocities = false;
  bool show_contacts = false;
  bool show_trails = false;
  int watch = 0;

  /// What `automatic` stands for: the published comparison.
  StepPolicy policy() const {
    if (step != StepPolicy::automatic) return step;
    return mode == Mode::single ? StepPolicy::delta : StepPolicy::fixed;
  }

  /// Whether real work is stretched to a slower device's time.
  bool emulated() const { return device != Device::host && clock == ClockKind::real; }

  /// These settings with all artificial load taken off.
  Settings without_load() const {
    Settings idle = *this;
    idle.overload = 0;
    idle.frame_cost_ms = 0;
    idle.step_cost_ms = 0;
    idle.frame_spike_ms = 0;
    idle.step_spike_ms = 0;
    idle.ticks = 0;
    idle.casters = 0;
    idle.device = Device::host;
    return idle;
  }

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace looplab
