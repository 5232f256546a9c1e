// Changes to an experiment that must keep its parts consistent. They know no ImGui. The result is
// not checked: see `checked` in experiment_writer.hpp.
#pragma once

#include "engine/experiment/experiment.hpp"
#include "engine/settings/presets.hpp"

namespace looplab {

/// What the sandbox is running.
struct PresentScene {
  std::shared_ptr<const Scene> scene;
  bool built_in = false;  ///< and not edited
  Settings settings;
};

/// One that varies the frame cost in each mode, as a start.
Experiment new_experiment(const PresentScene& present);
/// A scene that is not built in goes into the experiment, as it is now.
void start_from(Experiment& experiment, const PresentScene& present);
void give(Experiment& experiment, SettingValue value);

/// Whether no factor changes it yet.
bool can_vary(const Experiment& experiment, const Setting& setting);
/// Over all its choices, or a few usual values.
void vary(Experiment& experiment, const Setting& setting);
void stop_varying(Experiment& experiment, std::size_t factor);
void set_values(Factor& factor, std::span<const double> values);

// A factor of named groups, one for each of some loop presets.
bool can_vary_loops(const Experiment& experiment);
void vary_loops(Experiment& experiment);
bool is_of_presets(const Factor& factor);
Level level_of(const Preset& preset);

/// "30, 60, 120", or "0 to 50 by 10" where that is shorter.
std::string values_text(const Factor& factor);
/// Reads either form. Throws `bad_value`.
std::vector<double> parse_values(const Setting& setting, std::string_view typed);

}  // namespace looplab
