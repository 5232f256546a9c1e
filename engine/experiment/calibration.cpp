#include "engine/experiment/calibration.hpp"

#include <cmath>
#include <future>

#include "engine/loop/device.hpp"
#include "engine/loop/matrix_chain.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

using namespace std::chrono_literals;

constexpr Time settled_by = 500ms;
constexpr Time finished_by = 2500ms;

/// The mean processor time of `work`, done once every `period` with the thread busy in between.
/// That is how it will run under emulation, and it is slower than back to back, as caches cool.
template <class Work>
Seconds mean_cpu_time(RealClock& clock, Seconds period, Work work) {
  Duration total{};
  int count = 0;
  do {
    const Time next = clock.now() + to_duration(period);
    const Duration before = clock.thread_cpu_time();
    work();
    total += clock.thread_cpu_time() - before;
    ++count;
    clock.spend(next - clock.now());
  } while (clock.now() < finished_by);
  return Seconds(total) / count;
}

Seconds measure_step(RealClock& clock) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.objects = phone::objects;
  Probe unused;
  Simulation simulation(scene, settings, unused);
  const auto step = [&] { simulation.step(Seconds(1 / settings.hz)); };
  // The crowd starts on a grid, with no contacts yet.
  while (simulation.simulated() < 1s && clock.now() < settled_by) step();
  return mean_cpu_time(clock, phone::step, step);
}

}  // namespace

bool needs_calibration(const Settings& settings) {
  return settings.emulated() && (settings.main_factor == 0 || settings.sim_factor == 0);
}

void Calibration::apply_to(Settings& settings) const {
  if (!settings.emulated()) return;
  if (settings.main_factor == 0) settings.main_factor = main_factor;
  if (settings.sim_factor == 0) settings.sim_factor = sim_factor;
}

Calibration fit_factors(Seconds frame_cpu, Seconds step_cpu) {
  const auto factor = [](double ratio) {
    return std::clamp(std::round(ratio * 100) / 100, 1.0, 1000.0);
  };
  Calibration fitted{factor(phone::frame / frame_cpu), factor(phone::step / step_cpu)};
  constexpr double noticeably = 1.05;
  if (frame_cpu > phone::frame * noticeably || step_cpu > phone::step * noticeably) {
    fitted.warning =
        "This computer is slower than the phone, so rates will be under the published ones.";
  }
  return fitted;
}

Calibration calibrate() {
  RealClock clock;
  auto step = std::async(std::launch::async, [&clock] { return measure_step(clock); });
  MatrixChain chain;
  const Seconds frame =
      mean_cpu_time(clock, phone::frame, [&] { chain.multiply(phone::multiplies); });
  return fit_factors(frame, step.get());
}

}  // namespace looplab
