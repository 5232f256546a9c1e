#include "engine/run/phone_steps.hpp"

#include <algorithm>

#include "engine/scene/scene_file.hpp"

namespace looplab {

PhoneSteps::PhoneSteps(const Clock& clock, const Settings& settings) : clock_(clock) {
  if (settings.emulated()) make_reference(settings.engine);
}

void PhoneSteps::make_reference(EngineKind engine) {
  const auto scene = load_scene("contact");
  Settings settings = scene->settings;
  settings.engine = engine_ = engine;
  Simulation& world = reference_.emplace(scene, settings, probe_);
  // Its steps get dearer until the crowd has left its starting grid.
  for (int step = 0; step < 60; ++step) world.step(Seconds(1.0 / 30));
  timed_ = 0;
}

Duration PhoneSteps::extra(const Settings& settings, Duration own) {
  if (own <= Duration::zero()) return {};
  const Duration start = clock_.stage_time();
  if (!reference_ || engine_ != settings.engine) make_reference(settings.engine);

  double factor = settings.sim_factor;
  // A step that is too light to hide the reference's in keeps the speed that was last seen.
  if (own * (factor - 1) > 2 * reference_time()) {
    reference_->bind_to_this_thread();
    const Duration before = clock_.stage_time();
    reference_->step(Seconds(1.0 / 60));
    recent_.at(timed_++ % recent_.size()) = clock_.stage_time() - before;
  }
  if (settings.reference_step_ms > 0 && reference_time() > Duration::zero())
    factor *= settings.reference_step_ms / to_ms(reference_time());
  return std::max(to_duration(own * (factor - 1)) - (clock_.stage_time() - start), Duration());
}

Duration PhoneSteps::reference_time() const {
  if (timed_ == 0) return {};
  auto sorted = recent_;
  const std::size_t count = std::min(timed_, sorted.size());
  std::nth_element(sorted.data(), sorted.data() + count / 2, sorted.data() + count);
  return sorted.at(count / 2);
}

}  // namespace looplab
