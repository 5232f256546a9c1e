// Writes experiment files (docs/experiments.md), for an editor.
#pragma once

#include <filesystem>

#include "engine/experiment/experiment.hpp"

namespace looplab {

/// The file that holds it, to be saved in `folder`. A scene with no origin goes into the file.
std::string experiment_text(const Experiment& experiment, const std::filesystem::path& folder);

/// The experiment as it would load once saved. Throws `bad_value`, with the cause.
Experiment checked(const Experiment& experiment);

}  // namespace looplab
