#include "app/ui/experiments/experiment_edits.hpp"

#include <fmt/core.h>

#include <sstream>

#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"

namespace looplab {
namespace {

constexpr std::string_view loops_key = "loop";

/// Empty if it is no built-in scene.
std::string built_in_name_of(const Scene& scene) {
  for (const std::string_view name : built_in_names("scene")) {
    if (find_asset(fmt::format("scenes/{}.json", name)) == scene.source) return std::string(name);
  }
  return {};
}

bool changes(const Level& level, const Setting& setting) {
  return std::ranges::count(level.changes, &setting, &SettingValue::setting) > 0;
}

std::vector<double> first_values(const Setting& setting, double present) {
  std::vector<double> values = setting.usual;
  for (std::size_t i = 0; i < setting.choices.size(); ++i) values.push_back(static_cast<double>(i));
  if (!values.empty()) return values;
  const Range span = setting.slider.empty()
                         ? Range{present, std::min(present + 2, setting.range.high)}
                         : setting.slider;
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const double value = std::lerp(span.low, span.high, share);
    values.push_back(
        std::max(std::round(value / setting.slider_step) * setting.slider_step, span.low));
  }
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

/// "1,000" is one number, and "30,60" is two.
void parse_word(const Setting& setting, std::string word, std::vector<double>& values) {
  // No number of a list begins with 0 and goes on with another digit.
  for (std::size_t at = word.find(",0"); at != std::string::npos; at = word.find(",0", at + 1)) {
    if (word.find_first_not_of("0123456789", at + 1) >= at + 4 && word.size() >= at + 4)
      std::erase(word, ',');
  }
  try {
    values.push_back(setting.parse(word));
  } catch (const Error&) {
    if (word.find(',') == std::string::npos) throw;
    std::istringstream parts(word);
    for (std::string part; std::getline(parts, part, ',');) values.push_back(setting.parse(part));
  }
}

}  // namespace

Experiment new_experiment(const PresentScene& present) {
  Experiment experiment{.name = "My experiment", .repeats = 1};
  start_from(experiment, present);
  vary(experiment,
       setting_named(experiment.base.load != nullptr ? "frames-in-flight" : "frame-cost"));
  vary(experiment, setting_named("mode"));
  experiment.factors.back().levels.resize(2);  // multi and single
  for (const char* key : {"main_fps", "sim_fps"}) experiment.charts.push_back(&metric_named(key));
  return experiment;
}

void start_from(Experiment& experiment, const PresentScene& present) {
  experiment.scene = present.scene;
  experiment.scene_origin = present.built_in ? built_in_name_of(*present.scene) : "";
  // An earlier choice of the clock stays, as the sandbox has no control for it.
  Settings wanted = with_settings({}, present.settings).settings;
  wanted.clock =
      experiment.base.clock == ClockKind::modelled ? ClockKind::modelled : present.settings.clock;
  wanted.load = present.settings.load;
  if (wanted.load != nullptr) wanted.clock = ClockKind::modelled;
  experiment.base = wanted;
  experiment.given.clear();
  const Settings usual = present.scene->settings.with_load(wanted.load);
  for (const Setting& setting : all_settings()) {
    if (!setting.needs_window && setting.get(wanted) != setting.get(usual))
      experiment.given.push_back({&setting, setting.get(wanted)});
  }
}

void give(Experiment& experiment, SettingValue value) {
  std::erase_if(experiment.given,
                [&](const SettingValue& old) { return old.setting == value.setting; });
  experiment.given.push_back(value);
}

bool can_vary(const Experiment& experiment, const Setting& setting) {
  return std::ranges::none_of(experiment.factors, [&](const Factor& factor) {
    return std::ranges::any_of(factor.levels,
                               [&](const Level& level) { return changes(level, setting); });
  });
}

void vary(Experiment& experiment, const Setting& setting) {
  Factor factor{.key = std::string(setting.name), .setting = &setting};
  set_values(factor, first_values(setting, setting.get(experiment.base)));
  experiment.factors.push_back(std::move(factor));
}

void stop_varying(Experiment& experiment, std::size_t factor) {
  const bool splits = experiment.factors.at(factor).key == experiment.split;
  experiment.factors.erase(experiment.factors.begin() + static_cast<std::ptrdiff_t>(factor));
  if (splits || experiment.factors.size() < 2) experiment.split.clear();
  for (ChartOptions& options : experiment.chart_options) {
    if (experiment.split.empty()) options.only.reset();
    if (experiment.factors.empty()) options.against = nullptr;
  }
}

void set_values(Factor& factor, std::span<const double> values) {
  factor.levels.clear();
  for (const double value : values) factor.levels.push_back({.changes = {{factor.setting, value}}});
}

// Each level gives all that any preset changes, so that it means the same on any other settings.
Level level_of(const Preset& preset) {
  Level level{std::string(preset.label)};
  for (const Setting& setting : all_settings()) {
    const auto differs = [&](const Preset& any) {
      return setting.get(any.applied_to({})) != setting.get({});
    };
    if (std::ranges::any_of(all_presets(), differs))
      level.changes.push_back({&setting, setting.get(preset.applied_to({}))});
  }
  return level;
}

bool can_vary_loops(const Experiment& experiment) {
  const auto is_free = [&](const SettingValue& change) {
    return can_vary(experiment, *change.setting);
  };
  return std::ranges::count(experiment.factors, loops_key, &Factor::key) == 0 &&
         std::ranges::all_of(level_of(all_presets()[0]).changes, is_free);
}

void vary_loops(Experiment& experiment) {
  Factor& factor = experiment.factors.emplace_back(Factor{.key = std::string(loops_key)});
  for (const Preset& preset : all_presets().first(3)) factor.levels.push_back(level_of(preset));
}

bool is_of_presets(const Factor& factor) {
  const auto same = [](SettingValue a, SettingValue b) {
    return a.setting == b.setting && a.value == b.value;
  };
  return factor.is_groups() && std::ranges::all_of(factor.levels, [&](const Level& level) {
           const auto preset = std::ranges::find(all_presets(), level.label, &Preset::label);
           return preset != all_presets().end() &&
                  std::ranges::equal(level.changes, level_of(*preset).changes, same);
         });
}

std::string values_text(const Factor& factor) {
  const Setting& setting = *factor.setting;
  std::vector<double> values;
  std::string list;
  for (const Level& level : factor.levels) {
    list.append(list.empty() ? "" : ", ")
        .append(setting.format(values.emplace_back(level.changes[0].value)));
  }
  if (values.size() < 5 || values[1] <= values[0]) return list;
  const std::string range = fmt::format("{} to {} by {:.12g}", setting.format(values[0]),
                                        setting.format(values.back()), values[1] - values[0]);
  try {
    return parse_values(setting, range) == values ? range : list;
  } catch (const Error&) {
    return list;  // their first step, repeated, would leave the setting's range or make too many
  }
}

std::vector<double> parse_values(const Setting& setting, std::string_view typed) {
  std::string spaced = tidy(typed);
  std::ranges::replace(spaced, ';', ' ');
  std::vector<std::string> words;
  std::istringstream stream(spaced);
  for (std::string word; stream >> word;) {
    if (word.ends_with(',')) word.pop_back();
    if (!word.empty()) words.push_back(word);
  }
  if (words.size() == 5 && words[1] == "to" && (words[3] == "by" || words[3] == "step"))
    return values_in_range(setting, setting.parse(words[0]), setting.parse(words[2]),
                           parse_number(words[4], false));
  if (words.empty() || std::ranges::count(words, "to") > 0)
    throw Error(ErrorCode::bad_value,
                "write a list such as 30, 60, 120, or a range such as 0 to 50 by 10");
  std::vector<double> values;
  for (const std::string& word : words) parse_word(setting, word, values);
  return values;
}

}  // namespace looplab
