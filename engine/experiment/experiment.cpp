#include "engine/experiment/experiment.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

std::size_t Experiment::case_count() const {
  std::size_t count = 1;
  for (const Factor& factor : factors) count *= factor.levels.size();
  return count;
}

std::vector<Case> Experiment::cases() const {
  std::vector<Case> all{{{}, base, scene}};
  for (const Factor& factor : factors) {
    std::vector<Case> wider;
    for (const Case& partial : all) {
      for (std::size_t level = 0; level < factor.levels.size(); ++level) {
        Case& next = wider.emplace_back(partial);
        next.levels.push_back(level);
        if (!factor.levels[level].scene) continue;
        next.scene = factor.levels[level].scene;
        next.settings = next.scene->settings;
        next.settings.load = base.load;
        next.settings.casters = unattended_casters(*next.scene);
        for (const auto& [setting, value] : given) setting->set(next.settings, value);
      }
    }
    all = std::move(wider);
  }
  for (Case& each : all) {
    if (base.load != nullptr) {
      for (const auto& [setting, value] : base.load->loop) {
        if (std::ranges::count(given, setting, &SettingValue::setting) == 0)
          setting->set(each.settings, value);
      }
    }
    for (std::size_t i = 0; i < factors.size(); ++i) {
      for (const auto& [setting, value] : factors[i].levels[each.levels[i]].changes)
        setting->set(each.settings, value);
    }
  }
  return all;
}

std::string Experiment::label_of(const Case& which, std::optional<std::size_t> except) const {
  std::string label;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    if (i == except) continue;
    if (!label.empty()) label += ", ";
    label += factors[i].levels[which.levels[i]].label;
  }
  return label;
}

void Experiment::use_load(std::shared_ptr<const CapturedLoad> captured) {
  load = std::move(captured);
  base.load = load.get();
  const Setting& clock = setting_named("clock");
  if (std::ranges::count(given, &clock, &SettingValue::setting) != 0) return;
  base.clock = ClockKind::modelled;
  given.push_back({&clock, clock.get(base)});
}

void Experiment::drop_stand_in_costs() {
  for (const char* key : {"frame-cost", "cost-spread", "gpu-cost"}) {
    const Setting& cost = setting_named(key);
    cost.set(base, cost.get({}));
    std::erase_if(given, [&](const SettingValue& value) { return value.setting == &cost; });
  }
}

void Experiment::fix(SettingValue value) {
  value.setting->set(base, value.value);
  given.push_back(value);
  std::erase_if(factors, [&](const Factor& factor) { return factor.setting == value.setting; });
  for (Factor& factor : factors) {
    const auto differs = [&](const SettingValue& change) {
      return change.setting == value.setting && change.value != value.value;
    };
    std::erase_if(factor.levels,
                  [&](const Level& level) { return std::ranges::any_of(level.changes, differs); });
    if (factor.levels.empty()) {
      throw Error(ErrorCode::bad_value, fmt::format("--{} contradicts every group of {}",
                                                    value.setting->name, in_quotes(factor.name)));
    }
  }
}

Settings settings_for_repeat(Settings settings, std::size_t repeat) {
  settings.seed += static_cast<std::uint32_t>(repeat);
  return settings;
}

}  // namespace looplab
