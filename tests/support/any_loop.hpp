// Random loops, loads and displays for property tests.
#pragma once

#include <fmt/core.h>

#include "engine/settings/setting.hpp"
#include "tests/support/property.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {

/// As `settings_with` takes it.
inline std::string any_loop() {
  std::string loop;
  const auto choose = [&](std::string_view name, const std::vector<std::string_view>& values) {
    loop += fmt::format("{}={} ", name, *rc::gen::resize(100, rc::gen::elementOf(values)));
  };
  for (const char* name : {"mode", "step", "handoff", "smoothing", "spikes", "swapchain", "pacing"})
    choose(name, setting_named(name).choices);
  choose("hz", {"7", "25", "60", "144"});
  choose("fps", {"auto", "auto", "23", "60", "200"});
  choose("display", {"0", "0", "59.94", "144"});
  choose("frame-cost", {"0", "2.3", "11", "41", "400", "2000"});
  choose("step-cost", {"0", "1.1", "5", "19", "100"});
  choose("frame-spike", {"0", "0", "7", "130"});
  choose("step-spike", {"0", "0", "7", "130"});
  choose("render-cost", {"0", "0", "3.7"});
  choose("gpu-cost", {"0", "0", "4.3", "23"});
  choose("frames-in-flight", {"0", "0", "2", "3", "4"});
  choose("cost-spread", {"0", "0.4"});
  choose("cores", {"1", "3"});
  choose("max-delta", {"30", "250"});
  choose("max-steps", {"2", "8"});
  choose("clamp", {"0", "0", "50"});
  choose("ticks", {"0", "100"});
  choose("seed", {"1", "2", "3"});
  // Free frames that no display holds back would come by the ten thousand.
  const Settings chosen = settings_with(loop);
  if (chosen.display_hz > 0 && !chosen.display_sets_rate()) loop += "render-cost=3.7 ";
  if (chosen.frame_cost_ms > 1000) loop += "cost-spread=0 ";
  return loop + "spike-every=0.3";
}

/// Two seconds, or a few frames if that is longer.
inline Duration telling_length(const Settings& settings) {
  return std::max<Duration>(2s, from_ms(4 * settings.frame_cost_ms));
}

}  // namespace looplab::test
