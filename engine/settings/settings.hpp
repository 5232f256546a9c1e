// The value of every setting. A plain value, so it crosses threads by copy.
// Their names, ranges, units and help are in setting_table.cpp.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/display/display_options.hpp"
#include "engine/loop/handoff/handoff_of.hpp"
#include "engine/loop/loop_kinds.hpp"
#include "engine/loop/smoothing.hpp"
#include "engine/settings/captured_load.hpp"
#include "engine/settings/choices.hpp"

namespace looplab {

/// Stands for "auto" in a number whose 0 means something else.
inline constexpr double auto_value = -1;
inline constexpr double usual_fps = 60;

/// The parts that a program has brought itself. Reports give their settings as "custom".
struct CustomParts {
  bool loop = false;
  bool policy = false;
  bool handoff = false;

  friend bool operator==(const CustomParts&, const CustomParts&) = default;
};

struct Settings {
  // The comparison and its load
  Mode mode = Mode::multi;
  StepPolicy step = StepPolicy::automatic;
  int objects = 360;  ///< the size of the scene's crowd
  int overload = 0;   ///< matrix multiplies in each frame
  double frame_cost_ms = 0;
  double step_cost_ms = 0;
  double frame_spike_ms = 0;
  double step_spike_ms = 0;
  SpikePattern spikes = SpikePattern::periodic;
  double spike_every_s = 2;
  Device device = Device::host;
  double main_factor = 0;  ///< how much slower the phone is; 0 until calibrated
  double sim_factor = 0;
  /// This computer's speed when those two were calibrated, so that the phone can keep its own when
  /// that changes. With 0, the factor is a fixed multiple. Neither is in setting_table.cpp.
  double multiply_ns = 0;
  double reference_step_ms = 0;  ///< see PhoneSteps

  // The loop and the display
  double hz = 60;           ///< steps a second
  double fps = auto_value;  ///< see `frame_cap`
  bool vsync = false;
  double max_delta_ms = 250;
  int max_steps = 8;
  double clamp_ms = 0;  ///< 0 is none
  HandoffKind handoff = HandoffKind::latest;
  Smoothing smoothing = Smoothing::none;
  bool ghost = false;
  double display_hz = 0;  ///< of an emulated display; 0 is none
  ClockKind clock = ClockKind::real;

  // Ticks
  int ticks = 0;  ///< empty ones
  TickOwner tick_owner = TickOwner::actors;
  EmptyTickState tick_state = EmptyTickState::enabled;
  TickDesign scheduler = TickDesign::looplab;
  bool overlap = false;  ///< whether DuringPhysics runs on a worker

  // The world
  bool ccd = true;  ///< continuous collision
  bool hold_energy = false;
  double speed_m_s = 2.5;
  double wall_m = 0;  ///< thickness
  std::uint32_t seed = 1;

  // Foam
  TerrainWay terrain = TerrainWay::parallel;
  int casters = 0;
  int workers = 0;  ///< 0 is one a core
  WorkerPriority priority = WorkerPriority::low;
  int tile = 128;  ///< in cells
  bool show_tiles = false;
  KernelShape kernel = KernelShape::bell;
  int kernel_radius = 16;  ///< in cells

  // Overlays
  bool show_velocities = false;
  bool show_contacts = false;
  bool show_trails = false;
  bool show_forces = false;
  int watch = 0;  ///< a body's id; 0 is none

  // The physics engine
  EngineKind engine = EngineKind::box2d;
  int solver_threads = 1;

  // The player
  InputWay input = InputWay::events;
  double taps = 0;  ///< a second, by an automatic player

  // From the logic to the screen
  double render_cost_ms = 0;
  double gpu_cost_ms = 0;
  double cost_spread = 0;  ///< the sigma of a log-normal factor on the frame cost
  int cores = 0;           ///< of the jobs loop; see `job_cores`
  double parallel_share = 0.8;
  SwapchainKind swapchain = SwapchainKind::fifo;
  int frames_in_flight = 0;  ///< see `in_flight`
  Pacing pacing = Pacing::asap;
  DeltaFilterKind delta_filter = DeltaFilterKind::none;
  double timer_noise_ms = 0;
  bool compositor = false;
  CameraWay camera = CameraWay::locked;

  /// If set, it gives each frame's costs. It must outlive every run and summary that has it. As it
  /// is no number, it has no row in setting_table.cpp.
  const CapturedLoad* load = nullptr;

  CustomParts custom;  ///< set only by Runner, in what it reports

  const LoopKind& loop() const { return loop_kinds()[static_cast<std::size_t>(mode)]; }
  bool has_simulator() const { return loop().stepping == Stepping::simulator; }
  bool has_game_thread() const { return loop().stepping == Stepping::game_thread; }

  /// What `automatic` stands for: the published comparison.
  StepPolicy policy() const {
    if (step != StepPolicy::automatic) return step;
    return has_simulator() ? StepPolicy::fixed : StepPolicy::delta;
  }

  /// What `fps` stands for; 0 is uncapped.
  double frame_cap() const {
    if (fps != auto_value) return fps;
    return display_hz > 0 ? 0 : usual_fps;
  }

  /// If so, each frame's steps end with that frame, and leave nothing to smooth.
  bool steps_end_with_frames() const {
    return !has_simulator() && policy() != StepPolicy::accumulator;
  }

  /// Whether steps fall due at `hz`, whenever the frames come.
  bool steps_have_beat() const {
    return policy() == StepPolicy::accumulator ||
           (has_simulator() && policy() == StepPolicy::fixed);
  }

  /// Whether a turn can take several steps.
  bool catches_up() const {
    return policy() == StepPolicy::accumulator || policy() == StepPolicy::semi_fixed;
  }

  /// Whether the time that a frame measures decides its steps.
  bool steps_by_frame_time() const { return !has_simulator() && policy() != StepPolicy::fixed; }

  bool steps_on_own_thread() const { return loop().stepping != Stepping::in_frame; }

  /// What `cores` stands for: with 0, this computer's, or 4 on the virtual clock.
  int job_cores() const;

  /// What `frames_in_flight` stands for. A pipelined loop always has two frames in hand.
  int in_flight() const {
    if (!has_game_thread()) return std::max(frames_in_flight, 1);
    return frames_in_flight == 0 ? 3 : std::max(frames_in_flight, 2);
  }

  /// Those of them that can be past the game thread.
  int in_render_queue() const { return in_flight() - (has_game_thread() ? 1 : 0); }

  /// Whether frames cannot come faster than the emulated display refreshes.
  bool display_sets_rate() const {
    return display_hz > 0 && (swapchain == SwapchainKind::fifo || swapchain == SwapchainKind::vrr);
  }

  bool load_gives_gpu() const { return load != nullptr && load->has_gpu; }
  bool has_gpu() const { return gpu_cost_ms > 0 || load_gives_gpu(); }
  bool has_render_queue() const { return display_hz > 0 || has_gpu(); }

  /// Whether a frame can reach the emulated screen at another time than its present. With plain
  /// vsync and one frame in flight, each present waits for its own refresh.
  bool shows_apart_from_present() const {
    return has_gpu() || (display_hz > 0 && (swapchain != SwapchainKind::fifo || compositor ||
                                            in_render_queue() > 1 || pacing != Pacing::asap));
  }

  /// Whether real work is stretched to a slower device's time.
  bool emulated() const { return device != Device::host && clock == ClockKind::real; }

  bool has_spikes() const { return frame_spike_ms + step_spike_ms > 0; }

  /// These settings with that captured load, or with none, and the loop that its game had. What the
  /// load before it had set goes back to its default, unless it has been changed since.
  Settings with_load(const CapturedLoad* captured) const;
  /// These settings with all artificial load taken off: there is no captured one, and each that
  /// `is_load` has its default.
  Settings without_load() const;

  /// Whether the two differ at most in what is drawn over the scene.
  bool runs_like(Settings other) const;

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace looplab
