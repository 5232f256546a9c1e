// Every setting. To add one, add its field to Settings and an entry here.
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

using enum SettingGroup;

std::vector<Setting> load_settings() {
  return {
      {.name = "mode",
       .column = "mode",
       .field = field<&Settings::mode>(),
       .group = basic,
       .label = "Threads",
       .help = "Multi steps physics on a simulator thread; single steps it inside each frame.",
       .choices = {"multi", "single"}},
      {.name = "overload",
       .column = "overload",
       .field = field<&Settings::overload>(),
       .group = basic,
       .affects = Affects::frames,
       .label = "Overload",
       .unit = "multiplies",
       .help = "Real 4x4 matrix multiplies in every frame, standing in for game logic.",
       .range = {0, 100'000'000},
       .slider = {0, 3'000'000},
       .slider_step = 10'000,
       .window_high = 30'000'000},
      {.name = "objects",
       .column = "objects",
       .field = field<&Settings::objects>(),
       .group = basic,
       .affects = Affects::steps,
       .label = "Objects",
       .unit = "bodies",
       .help = "Size of the scene's crowd; above 1,080 the box grows to keep the density.",
       .range = {1, 20'000},
       .slider = {360, 1080},
       .slider_step = 10},
      {.name = "frame-cost",
       .column = "frame_cost_ms",
       .field = field<&Settings::frame_cost_ms>(),
       .group = load,
       .affects = Affects::frames,
       .label = "Frame cost",
       .unit = "ms",
       .help = "Extra work in every frame, as a time, so that it is the same on any computer.",
       .range = {0, 60'000},
       .slider = {0, 100},
       .window_high = 1000},
      {.name = "step-cost",
       .column = "step_cost_ms",
       .field = field<&Settings::step_cost_ms>(),
       .group = load,
       .affects = Affects::steps,
       .label = "Step cost",
       .unit = "ms",
       .help = "Extra work in every physics step, on whichever thread takes the step.",
       .range = {0, 60'000},
       .slider = {0, 100},
       .window_high = 1000},
  };
}

std::vector<Setting> loop_settings() {
  return {
      {.name = "step",
       .column = "step",
       .field = field<&Settings::step>(),
       .group = loop,
       .label = "Step policy",
       .help = "How a turn of the loop becomes physics steps; auto is delta on one thread and "
               "fixed on two.",
       .choices = {"auto", "delta", "fixed", "accumulator"}},
      {.name = "hz",
       .column = "hz",
       .field = field<&Settings::hz>(),
       .group = loop,
       .affects = Affects::steps,
       .label = "Simulator rate",
       .unit = "Hz",
       .help = "Steps a second that the simulator aims for; a fixed step lasts 1/rate.",
       .range = {1, 2000},
       .slider = {10, 240}},
      {.name = "fps",
       .column = "fps",
       .field = field<&Settings::fps>(),
       .group = loop,
       .affects = Affects::frames,
       .label = "Frame cap",
       .unit = "FPS",
       .help = "The most frames a second that the main thread draws; 0 is uncapped.",
       .range = {1, 2000},
       .slider = {0, 240},
       .zero = "uncapped"},
      {.name = "vsync",
       .column = "vsync",
       .field = field<&Settings::vsync>(),
       .group = loop,
       .label = "Vsync",
       .help = "Also wait for the display's refresh before each frame is shown.",
       .choices = {"off", "on"}},
      {.name = "max-delta",
       .column = "max_delta_ms",
       .field = field<&Settings::max_delta_ms>(),
       .group = loop,
       .label = "Longest delta step",
       .unit = "ms",
       .help = "The delta policy never takes a longer step than this, and drops the rest.",
       .range = {1, 1000},
       .slider = {10, 500},
       .slider_step = 5},
      {.name = "max-steps",
       .column = "max_steps",
       .field = field<&Settings::max_steps>(),
       .group = loop,
       .label = "Accumulator cap",
       .unit = "steps",
       .help = "The accumulator takes at most this many steps in one turn, and drops the rest.",
       .range = {1, 1000},
       .slider = {1, 64}},
      {.name = "clock",
       .column = "clock",
       .field = field<&Settings::clock>(),
       .group = run,
       .label = "Clock",
       .help = "Real time is measured; virtual time is modelled, and the same on every run.",
       .choices = {"real", "virtual"}},
  };
}

std::vector<Setting> world_settings() {
  return {
      {.name = "ccd",
       .column = "ccd",
       .field = field<&Settings::ccd>(),
       .group = world,
       .label = "Continuous collision",
       .help = "Sweep each body against the walls, so that no step is too long to notice them.",
       .choices = {"off", "on"}},
      {.name = "hold-energy",
       .column = "hold_energy",
       .field = field<&Settings::hold_energy>(),
       .group = world,
       .label = "Hold kinetic energy",
       .help = "Rescale velocities after each step, since perfectly bouncy bodies gain energy.",
       .choices = {"off", "on"}},
      {.name = "speed",
       .column = "speed_m_s",
       .field = field<&Settings::speed_m_s>(),
       .group = world,
       .label = "Body speed",
       .unit = "m/s",
       .help = "The speed at which the crowd starts; changing it rescales the running crowd.",
       .range = {0.1, 100},
       .slider = {0.5, 20},
       .slider_step = 0.1},
      {.name = "wall",
       .column = "wall_m",
       .field = field<&Settings::wall_m>(),
       .group = world,
       .label = "Wall thickness",
       .unit = "m",
       .help = "Walls grow outward, and a body escapes when its centre passes their outer face.",
       .range = {0.01, 10},
       .slider = {0, 1},
       .slider_step = 0.02,
       .zero = "a line"},
      {.name = "seed",
       .column = "seed",
       .field = field<&Settings::seed>(),
       .group = world,
       .label = "Seed",
       .help = "Decides where the crowd starts and in which directions; changing it resets.",
       .range = {0, 4'294'967'295}},
  };
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> table = [] {
    std::vector<Setting> all;
    for (const auto& part : {load_settings(), loop_settings(), world_settings()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return table;
}

}  // namespace looplab
