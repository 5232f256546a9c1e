#include "app/cli/idle_flags.hpp"

#include <fmt/core.h>

#include "engine/core/log.hpp"

namespace looplab {
namespace {

/// Empty if it does something.
std::string_view why_idle(const Setting& setting, std::span<const Settings> runs,
                          const Scene& scene, Shown shown) {
  if (!scene.foam && setting.group == SettingGroup::foam) return "this scene has no foam";
  if (!scene.crowd && setting.needs_crowd) return "this scene has no crowd";
  if (shown == Shown::nowhere && setting.needs_window) return "there is no window";
  const auto idle = [&](const Settings& settings) { return setting.is_idle(settings); };
  return std::ranges::all_of(runs, idle) ? setting.idle_as : "";
}

}  // namespace

void warn_of_idle_flags(std::span<const SettingValue> flags, std::span<const Settings> runs,
                        const Scene& scene, Shown shown) {
  for (const auto& [setting, value] : flags) {
    // Whoever turns something off has got what they asked for.
    const bool off = !setting->choices.empty() &&
                     (setting->format(value) == "off" || setting->format(value) == "none");
    if (const std::string_view why = why_idle(*setting, runs, scene, shown); !why.empty() && !off)
      log(LogLevel::warn, fmt::format("--{} does nothing, as {}", setting->name, why));
  }
}

}  // namespace looplab
