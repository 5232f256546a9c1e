// What the window and `run` both do before and after their frames.
#pragma once

#include <memory>

#include "app/cli/invocation.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

struct RunSetup {
  std::shared_ptr<const Scene> scene;
  Settings settings;
};

/// Loads the scene and puts the flags on top of its settings. Refuses to write two outputs to one
/// file, or one over the scene.
RunSetup prepare_run(const RunOptions& options, const std::filesystem::path& screenshot = {},
                     const std::filesystem::path& replay = {});

inline constexpr std::string_view one_core_notice =
    "Only one core is available, so a second thread takes turns with the first and gains less.";
/// Whether these settings time two threads on one core.
bool lacks_a_core(const Settings& settings);

void print_summary(const Summary& summary, bool json);

}  // namespace looplab
