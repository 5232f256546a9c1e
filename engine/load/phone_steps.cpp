#include "engine/load/phone_steps.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/scene/scene_file.hpp"

namespace looplab {

PhoneSteps::PhoneSteps(const Clock& clock, const LoadOptions& options) : clock_(clock) {
  if (options.emulated() && options.reference_step_ms > 0) make_reference(options.engine);
}

bool PhoneSteps::stretch(const LoadOptions& options, Duration own,
                         const std::function<bool(Duration)>& spend) {
  if (own <= Duration::zero()) return true;
  if (options.reference_step_ms == 0) return spend(to_duration(own * (options.sim_factor - 1)));

  const Duration start = clock_.stage_time();
  const auto left = [&] {
    const double speed = options.reference_step_ms / to_ms(reference_time(options));
    const Duration extra = to_duration(own * (options.sim_factor * speed - 1));
    return std::max(extra - (clock_.stage_time() - start), Duration());
  };
  // Caches cool with time, so the reference steps as nearly as it can half way between two real
  // steps. One that is too light to hide it in keeps the speed that was last seen.
  const Time now = clock_.now();
  const Duration half_way = (now - std::exchange(last_step_, now)) / 2;
  if (const Duration room = left() - 2 * reference_time(options); room > Duration::zero()) {
    if (!spend(std::min(half_way, room))) return false;
    time_reference(options.engine);
  }
  return spend(left());
}

void PhoneSteps::make_reference(EngineKind engine) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.engine = engine_ = engine;
  settings.objects = phone::objects;
  Simulation& world = reference_.emplace(scene, settings, probe_);
  // Its steps get dearer until the crowd has left its starting grid.
  for (int step = 0; step < 45; ++step) world.step(Seconds(1.0 / 60));
  timed_ = 0;
}

void PhoneSteps::time_reference(EngineKind engine) {
  if (!reference_ || engine_ != engine) make_reference(engine);
  Simulation& world = reference_.value();
  world.bind_to_this_thread();
  const Duration before = clock_.stage_time();
  world.step(Seconds(1.0 / 60));
  recent_.at(timed_++ % recent_.size()) = std::max(clock_.stage_time() - before, Duration(1));
}

// The mean of all but the two extremes, so that one hiccup cannot move it.
Duration PhoneSteps::reference_time(const LoadOptions& options) const {
  if (timed_ == 0 || engine_ != options.engine) return from_ms(options.reference_step_ms);
  const auto times = std::span(recent_).first(std::min(timed_, recent_.size()));
  const Duration sum = std::reduce(times.begin(), times.end());
  if (times.size() < 3) return sum / std::ssize(times);
  const auto [least, most] = std::ranges::minmax(times);
  return (sum - least - most) / (std::ssize(times) - 2);
}

}  // namespace looplab
