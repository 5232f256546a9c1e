#include "engine/compat/pseudocode.hpp"

#include <fmt/core.h>

#include <array>
#include "engine/settings/handoff_about.hpp"

namespace looplab {
namespace {

std::vector<std::string> stepping(const Settings& settings) {
  const char* sweep = settings.ccd ? ", sweep" : "";
  if (settings.policy() == StepPolicy::delta)
    return {fmt::format("dt = min(elapsed, {:g} ms)", settings.max_delta_ms),
            fmt::format("step(dt{})", sweep)};
  const std::string step = fmt::format("step(1/{:g}{})", settings.hz, sweep);
  if (settings.policy() == StepPolicy::fixed) return {step};
  return {"owed += elapsed",
          fmt::format("while owed >= 1/{:g}, at most {} times:", settings.hz, settings.max_steps),
          fmt::format("    {}; owed -= 1/{:g}", step, settings.hz)};
}

// In the order of TerrainWay and of Smoothing.
constexpr std::array editing{"adopt(done); workers.start(edits)", "adopt(done); task.start(edits)",
                             "adopt(apply(edits))"};
constexpr std::array drawing{"draw(state)", "draw(mix(previous, state, alpha))",
                             "draw(state + velocity * ahead)"};

}  // namespace

Pseudocode pseudocode_of(const Settings& settings, bool with_foam) {
  const bool multi = settings.mode == Mode::multi;
  const HandoffAbout& handoff = all_handoffs()[static_cast<std::size_t>(settings.handoff)];
  Pseudocode code{.physics = stepping(settings)};
  code.frame = {
      "read_input(); game_logic()", multi ? std::string(handoff.acquire) : "state = physics()",
      drawing.at(static_cast<std::size_t>(settings.smoothing)),
      settings.display_hz > 0 ? fmt::format("wait for the {:g} Hz display", settings.display_hz)
                              : "wait for the next frame"};

  std::vector<std::string>& physics = code.physics;
  const auto lead_with = [&](const std::string& line) {
    if (physics.size() < 3) physics.insert(physics.begin(), line);
  };
  if (with_foam) lead_with(editing.at(static_cast<std::size_t>(settings.terrain)));
  if (settings.ticks > 0)
    lead_with(settings.scheduler == TickDesign::task_queue ? "for each tick: queue a task; run it"
                                                           : "for each tick that is due: tick()");
  if (!multi) return code;
  if (!handoff.before_step.empty()) lead_with(std::string(handoff.before_step));
  physics.emplace_back(handoff.publish);
  if (physics.size() < 4) physics.emplace_back("sleep until the next step");
  return code;
}

}  // namespace looplab
