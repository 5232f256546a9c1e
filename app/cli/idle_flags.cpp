#include "app/cli/idle_flags.hpp"

#include <fmt/core.h>

#include "engine/core/log.hpp"
#include "engine/physics/engines.hpp"
#include "engine/scene/bindings.hpp"

namespace looplab {
namespace {

/// Empty if it does something.
std::string_view why_idle(const Setting& setting, const Case& run, Shown shown) {
  if (!run.scene->foam && setting.group == SettingGroup::foam) return "this scene has no foam";
  if (!run.scene->crowd && setting.needs_crowd) return "this scene has no crowd";
  if (setting.needs_bindings && !can_be_played(*run.scene)) return "this scene binds no keys";
  if (shown == Shown::nowhere && setting.needs_window) return "there is no window";
  if (setting.is_idle(run.settings)) return setting.idle_as;
  if (const std::string_view why = setting.why_moot(run.settings); !why.empty()) return why;
  return about(run.settings.engine).lack_of(setting.needs_feature);
}

}  // namespace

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

}  // namespace looplab
