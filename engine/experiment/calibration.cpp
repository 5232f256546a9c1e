#include "engine/experiment/calibration.hpp"

#include <cmath>
#include <numeric>

#include "engine/load/load_options.hpp"
#include "engine/os/thread.hpp"
#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

using namespace std::chrono_literals;

/// The processor time of each frame and step or, where that is too coarse, the time that it worked.
struct CpuTimes final : Observer {
  void on_frame(const FrameSample& frame, const Settings& /*settings*/) override {
    frames.push_back(os::cpu_time_is_coarse() ? frame.work : frame.cpu);
  }
  void on_step(const StepSample& step) override {
    steps.push_back(os::cpu_time_is_coarse() ? step.took() : step.simulator_cpu);
  }

  std::vector<Duration> frames;
  std::vector<Duration> steps;
};

/// The mean of the middle half, which one hiccup cannot move.
Seconds typical(std::vector<Duration> times) {
  if (times.empty()) return 1s;  // too slow to finish even one
  std::ranges::sort(times);
  const auto quarter = std::ssize(times) / 4;
  return Seconds(std::reduce(times.begin() + quarter, times.end() - quarter)) /
         (std::ssize(times) - 2 * quarter);
}

// A step takes up to twice as long after a pause as straight after another, since caches cool. So
// the second cell is timed in the real loop, already slowed down by a first guess at its factor.
std::optional<Calibration> calibrate_one(EngineKind engine,
                                         const std::function<bool()>& cancelled) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.engine = engine;
  settings.objects = phone::objects;
  settings.overload = phone::multiplies;
  CpuTimes times;
  Runner runner(scene, settings);
  runner.meter().add_observer(times);
  const auto run_until = [&](Time end) {
    while (runner.meter().latest() < end && !cancelled()) runner.frame();
  };
  run_until(900ms);  // by when the crowd has left its starting grid, too
  const Seconds frame = typical(times.frames);

  settings.overload = phone::multiplies_with_objects;
  settings.device = Device::phone;
  fit_factors(frame, typical(times.steps)).apply_to(settings);
  settings.reference_step_ms = 0;  // so that the guess is a fixed multiple
  runner.configure(settings);
  run_until(1s);
  times.steps.clear();
  run_until(2600ms);
  if (cancelled()) return std::nullopt;
  return fit_factors(frame, typical(times.steps) / settings.sim_factor);
}

}  // namespace

bool needs_calibration(const Settings& settings) {
  return settings.emulated() && (settings.main_factor == 0 || settings.sim_factor == 0);
}

void Calibration::apply_to(Settings& settings) const {
  if (!settings.emulated()) return;
  if (settings.main_factor == 0) {
    settings.main_factor = main_factor;
    settings.multiply_ns = to_ms(phone::frame) * 1e6 / phone::multiplies / main_factor;
  }
  if (settings.sim_factor != 0) return;
  const auto own = sim_factors.find(settings.engine);
  settings.sim_factor = own != sim_factors.end() ? own->second : sim_factor;
  settings.reference_step_ms = to_ms(phone::step) / settings.sim_factor;
}

Calibration fit_factors(Seconds frame_cpu, Seconds step_cpu) {
  const auto factor = [](double ratio, double least) {
    return std::clamp(std::round(ratio * 100) / 100, least, 1000.0);
  };
  Calibration fitted{factor(phone::frame / frame_cpu, phone::least_main_factor),
                     factor(phone::step / step_cpu, 1)};
  constexpr double noticeably = 1.05;
  if (frame_cpu * phone::least_main_factor > phone::frame * noticeably ||
      step_cpu > phone::step * noticeably) {
    fitted.warning =
        "This computer is slower than the phone, so rates will be under the published ones.";
  }
  return fitted;
}

std::optional<Calibration> calibrate_for(const std::set<EngineKind>& engines,
                                         const std::function<bool()>& cancelled) {
  Calibration all;
  for (const EngineKind engine : engines) {
    const std::optional<Calibration> one = calibrate_one(engine, cancelled);
    if (!one) return std::nullopt;
    if (all.sim_factors.empty()) all = *one;
    if (all.warning.empty()) all.warning = one->warning;
    all.sim_factors[engine] = one->sim_factor;
  }
  return all;
}

}  // namespace looplab
