#include "app/cli/idle_flags.hpp"

#include <fmt/core.h>

#include "engine/core/log.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

void warn_of_idle_flags(std::span<const SettingValue> flags, std::span<const Case> runs,
                        Shown shown) {
  for (const auto& [setting, value] : flags) {
    // Whoever turns something off has got what they asked for.
    const bool off = !setting->choices.empty() &&
                     (setting->format(value) == "off" || setting->format(value) == "none");
    const Setting& flag = *setting;
    const auto uses_it = [&](const Case& run) { return why_idle(flag, run, shown).empty(); };
    if (off || std::ranges::any_of(runs, uses_it)) continue;
    log(LogLevel::warn,
        fmt::format("--{} does nothing, as {}", flag.name, why_idle(flag, runs[0], shown)));
  }
}

void warn_of_idle_variations(const Experiment& experiment) {
  for (const auto& [index, setting, levels, why] : idle_variations(experiment)) {
    const Factor& factor = experiment.factors[index];
    log(LogLevel::warn,
        setting != nullptr
            ? fmt::format("Varying {} does nothing, as {}", setting->name, why)
            : fmt::format("In {}, {} and {} give the same runs, as {}", in_quotes(factor.key),
                          in_quotes(factor.levels[levels.first].label),
                          in_quotes(factor.levels[levels.second].label), why));
  }
}

}  // namespace looplab
