// An experiment as plain values: a scene, and the cases to run it in.
#pragma once

#include <memory>
#include <optional>

#include "engine/experiment/result.hpp"
#include "engine/scene/scene.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

/// One value of something that is varied.
struct Level {
  std::string label;
  std::vector<SettingValue> changes;
  std::shared_ptr<const Scene> scene;  ///< null unless it is the scene that is varied
  std::string scene_origin;            ///< a built-in name or a path
};

/// Something that is varied: one setting, named groups of settings, or the scene.
struct Factor {
  std::string key;  ///< in the file
  std::string name;
  const Setting* setting = nullptr;  ///< null for named groups and scenes
  std::vector<Level> levels;

  bool is_groups() const { return setting == nullptr && !levels.at(0).scene; }
  bool numeric() const { return setting != nullptr && setting->choices.empty(); }
};

/// Somebody else's figure, for every case that has these settings.
struct PublishedValue {
  std::vector<SettingValue> where;
  const Metric* metric = nullptr;
  double value = 0;
};

/// One level of each factor.
struct Case {
  std::vector<std::size_t> levels;
  Settings settings;
  std::shared_ptr<const Scene> scene;
};

/// What an entry of `Experiment::charts` may say besides its metric.
struct ChartOptions {
  const Metric* against = nullptr;  ///< for the x axis, in place of a setting
  std::optional<std::string> only;  ///< the label of a level of the factor that splits the charts
};

struct Experiment {
  static constexpr std::size_t most_runs = 10'000;

  std::string name = "Untitled";
  std::string description;
  std::shared_ptr<const Scene> scene;
  std::uint64_t scene_hash = 0;
  Settings base;
  std::vector<Factor> factors;
  Duration warmup = std::chrono::seconds(1);
  Duration duration = std::chrono::seconds(3);
  int repeats = 3;
  std::vector<const Metric*> charts;
  std::string split;  ///< the key of a factor whose levels each get charts of their own
  std::string published_source;
  std::vector<PublishedValue> published;
  std::string scene_origin;                 ///< a built-in name or a path; empty if embedded
  std::vector<ChartOptions> chart_options;  ///< in the order of `charts`; it may be shorter
  /// If set, each run lasts until its world has come this far, and has no warm-up or duration.
  std::optional<Duration> simulated;
  /// What `base` has from the experiment and not from `scene`. Other scenes get these too.
  std::vector<SettingValue> given;
  std::shared_ptr<const CapturedLoad> load;  ///< what `base.load` points to, if it is kept here

  /// Every case gets this load, and the virtual clock unless `given` has another.
  void use_load(std::shared_ptr<const CapturedLoad> captured);

  /// Takes out the costs that only stood in for a game's, before a built-in experiment gets a load.
  void drop_stand_in_costs();

  /// Every combination, with the last factor changing fastest. A captured load brings its game's
  /// own loop, wherever the experiment does not say otherwise.
  std::vector<Case> cases() const;
  std::size_t case_count() const;
  /// All cases run once before any runs again, so that drift in the machine hits them alike.
  std::size_t run_count() const { return case_count() * repeats; }

  /// "multi, Objects 760", leaving out the factor `except`.
  std::string label_of(const Case& which, std::optional<std::size_t> except = {}) const;

  /// Gives a setting this value in every case, and stops varying it. Named groups that give it
  /// another are dropped, as their names would lie. Throws `bad_value` if none is left.
  void fix(SettingValue value);
};

/// Each repeat takes the next seed.
Settings settings_for_repeat(Settings settings, std::size_t repeat);

}  // namespace looplab
