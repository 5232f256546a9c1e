#include "engine/run/casters.hpp"

#include <algorithm>
#include <cmath>

namespace looplab {

std::optional<std::vector<FoamEdit>> Casters::take_burst(const Settings& settings, Vec2 box) {
  if (owed_ < 1 - 1e-9 || settings.casters == 0) return std::nullopt;
  owed_ -= 1;
  const int caster = next_++ % settings.casters;

  // A row of jets from the floor, after blasting away what lies above them. None rises past the
  // middle of the box, so the foam never fills it.
  constexpr int jets = 9;
  const float floor = -box.y / 2;
  const float radius = box.y * 0.075F;
  const float spread = box.x * 0.14F;
  const float centre = place_of(caster, settings.casters, box.x) + random_.between(-spread, spread);
  const float peak = box.y * random_.between(0.15F, 0.42F);
  std::vector<FoamEdit> edits(std::size_t{2} * jets, {.team = team_of(caster),
                                                      .radius = radius,
                                                      .kernel = settings.kernel,
                                                      .kernel_radius = settings.kernel_radius});
  for (int jet = 0; jet < jets; ++jet) {
    const float across = 2 * static_cast<float>(jet) / (jets - 1) - 1;
    const float x = std::clamp(centre, spread - box.x / 2, box.x / 2 - spread) + across * spread;
    const float tip = floor + peak * (1 - 0.7F * across * across) * random_.between(0.85F, 1);
    FoamEdit& blast = edits[jet];
    blast.tool = FoamTool::dig;
    blast.radius = radius * 1.3F;
    blast.from = {x, 0};
    blast.to = {x, tip + radius};
    FoamEdit& spray = edits[jets + jet];
    spray.from = {x, floor};
    spray.to = {x, tip};
  }
  return edits;
}

}  // namespace looplab
