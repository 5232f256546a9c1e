// Reads experiment files (docs/experiments.md).
#pragma once

#include <filesystem>

#include "engine/experiment/experiment.hpp"

namespace looplab {

inline constexpr std::string_view experiment_format = "looplab-experiment";

/// A scene file is looked for from `folder`. Throws `bad_file`, naming the place and the cause.
Experiment read_experiment(const Json& document, const std::filesystem::path& folder);

/// What a sweep's {"from", "to", "step"} stands for. Throws `bad_value`.
std::vector<double> values_in_range(const Setting& setting, double from, double to, double step);

/// A built-in name or a path. Throws `bad_file`.
Experiment load_experiment(const std::string& name);

}  // namespace looplab
