// Reads experiment files (docs/experiments.md).
#pragma once

#include <filesystem>
#include <functional>

#include "engine/experiment/experiment.hpp"

namespace looplab {

inline constexpr std::string_view experiment_format = "looplab-experiment";

/// Makes the load that an experiment names, from those frames of that capture.
using ReadLoad = std::function<std::shared_ptr<const CapturedLoad>(
    const std::filesystem::path& capture, const FrameChoice& choice)>;

/// A scene file is looked for from `folder`. With no `read_load`, a capture is simply read, which
/// can take long. Throws `bad_file`, naming the place and the cause.
Experiment read_experiment(const Json& document, const std::filesystem::path& folder,
                           const ReadLoad& read_load = {});

/// What a sweep's {"from", "to", "step"} stands for. Throws `bad_value`.
std::vector<double> values_in_range(const Setting& setting, double from, double to, double step);

/// The contact scene, with nothing varied yet and one run of each case.
Experiment blank_experiment();

/// Varies the setting `key`, or the scene, over values as they were typed. That replaces any other
/// values that the experiment had for it. Throws `bad_value`, or `bad_file` for a scene.
void vary_over(Experiment& experiment, std::string_view key, std::span<const std::string> typed);

/// A built-in name or a path. Throws `bad_file`.
Experiment load_experiment(const std::string& name);

// Writes experiment files (docs/experiments.md), for an editor.

/// The file that holds it, to be saved in `folder`. A scene with no origin goes into the file.
std::string experiment_text(const Experiment& experiment, const std::filesystem::path& folder);

/// The experiment as it would load once saved. Throws `bad_value`, with the cause.
Experiment checked(const Experiment& experiment);

}  // namespace looplab
