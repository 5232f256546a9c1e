#include "engine/physics/engines.hpp"

#include "engine/physics/backend.hpp"

#include "engine/settings/settings.hpp"

namespace looplab {

std::string_view EngineAbout::lack_of(EngineFeature feature) const {
  switch (feature) {
    case EngineFeature::continuous_collision:
      return no_continuous_collision;
    case EngineFeature::solver_threads:
      return no_solver_threads;
    case EngineFeature::position_iterations:
      return no_position_iterations;
    case EngineFeature::none:
      break;
  }
  return {};
}

std::string EngineAbout::title() const { return std::string(name) + ' ' + std::string(version); }

const EngineAbout& about(EngineKind engine) {
  return engine == EngineKind::chipmunk ? physics::about_chipmunk() : physics::about_box2d();
}

EngineChoice engine_chosen_by(const Settings& settings) {
  const bool has_threads = about(settings.engine).no_solver_threads.empty();
  return {settings.engine, has_threads ? settings.solver_threads : 1};
}

std::unique_ptr<physics::Backend> physics::make_backend(EngineChoice engine, Rules rules) {
  if (engine.kind == EngineKind::chipmunk) return make_chipmunk_backend(rules);
  return make_box2d_backend(rules, engine.threads);
}

}  // namespace looplab
