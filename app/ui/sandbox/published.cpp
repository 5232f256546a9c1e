#include "app/ui/sandbox/published.hpp"

#include <algorithm>

#include "engine/experiment/experiment_file.hpp"
#include "engine/load/load_options.hpp"

namespace looplab {

PublishedExperiment::PublishedExperiment() {
  for (const char* name : {"overload", "objects"}) {
    const Experiment experiment = load_experiment(name);
    scene_ = experiment.scene;
    first_ = experiment.base;
    for (const PublishedValue& value : experiment.published) {
      Settings where;
      for (const auto& [setting, number] : value.where) setting->set(where, number);
      const Cell cell{where.overload, where.objects};
      if (std::ranges::count(cells_, cell) == 0) cells_.push_back(cell);
      values_.push_back(value);
    }
  }
  first_.mode = Mode::multi;
  first_.overload = phone::multiplies;
  first_.objects = cells_.front().objects;
}

Settings PublishedExperiment::with_cell(const Settings& settings, const Cell& cell) const {
  Settings wanted = first_;
  for (const Setting& setting : all_settings()) {
    const bool is_ours = setting.group == SettingGroup::overlays ||
                         setting.group == SettingGroup::run || setting.name.ends_with("-factor") ||
                         setting.name == "mode" || setting.name == "vsync";
    if (is_ours) setting.set(wanted, setting.get(settings));
  }
  wanted.multiply_ns = settings.multiply_ns;
  wanted.reference_step_ms = settings.reference_step_ms;
  wanted.overload = cell.overload;
  wanted.objects = cell.objects;
  return wanted;
}

std::optional<std::size_t> PublishedExperiment::cell_of(const Settings& settings) const {
  const auto cell = std::ranges::find(cells_, Cell{settings.overload, settings.objects});
  if (cell == cells_.end() || with_cell(settings, *cell) != settings) return std::nullopt;
  return cell - cells_.begin();
}

PublishedRates PublishedExperiment::rates_for(const Settings& settings) const {
  PublishedRates rates;
  if (!cell_of(settings)) return rates;
  const auto holds = [&](const SettingValue& each) {
    return each.setting->get(settings) == each.value;
  };
  for (const PublishedValue& value : values_) {
    if (!std::ranges::all_of(value.where, holds)) continue;
    if (value.metric->key == "main_fps") rates.main_fps = value.value;
    if (value.metric->key == "sim_fps") rates.sim_fps = value.value;
  }
  return rates;
}

bool PublishedExperiment::is_fitted(const Settings& settings) {
  return settings.has_simulator() &&
         (settings.overload == phone::multiplies || settings.objects == phone::objects);
}

}  // namespace looplab
