#include "engine/experiment/sweep.hpp"

#include <numbers>

#include "engine/experiment/calibration.hpp"
#include "engine/run/runner.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_trials = 12;
constexpr Seconds all_trials{0.5};

Seconds time_of_one_run(const Experiment& experiment, const Case& which, Seconds allowed,
                        const std::function<bool()>& cancelled) {
  Settings settings = which.settings;
  if (needs_calibration(settings)) settings.device = Device::host;
  const Seconds length = experiment.simulated.value_or(experiment.warmup + experiment.duration);
  const RealClock wall;
  Runner runner(which.scene, settings, {}, quit_when(cancelled));
  const auto reached = [&]() -> Seconds {
    return experiment.simulated ? runner.meter().progress().simulated : runner.meter().latest();
  };
  // The first step finds all its contacts anew, and is no guide to the rest.
  while (reached() == Seconds() && !cancelled()) runner.frame();
  const Seconds began = wall.now();
  const Seconds from = reached();
  while (!cancelled() && reached() < length && (reached() == from || wall.now() < began + allowed))
    runner.frame();
  if (reached() == from) return began;
  return began + (wall.now() - began) * std::max((length - from) / (reached() - from), 0.0);
}

}  // namespace

std::optional<Seconds> forecast(const Experiment& experiment,
                                const std::function<bool()>& cancelled) {
  std::vector<Case> unknown = experiment.cases();
  const auto of_set_length = std::erase_if(unknown, [&](const Case& each) {
    return each.settings.clock == ClockKind::real && !experiment.simulated;
  });
  Seconds each_repeat = (experiment.warmup + experiment.duration) * of_set_length;

  const std::size_t trials = std::min(unknown.size(), most_trials);
  const auto count = static_cast<double>(unknown.size());
  for (std::size_t i = 0; i < trials && !cancelled(); ++i) {
    // An even stride could meet the same level of the last factor every time.
    const double share = std::fmod(static_cast<double>(i + 1) * std::numbers::phi, 1.0);
    const Case& which =
        unknown[trials == unknown.size() ? i : static_cast<std::size_t>(share * count)];
    each_repeat += time_of_one_run(experiment, which, all_trials / trials, cancelled) *
                   (count / static_cast<double>(trials));
  }
  return cancelled() ? std::nullopt : std::optional(each_repeat * experiment.repeats);
}

}  // namespace looplab
