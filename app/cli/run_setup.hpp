// What the window and `run` both do before and after their frames.
#pragma once

#include <memory>

#include "app/cli/file_clashes.hpp"
#include "app/cli/idle_flags.hpp"
#include "app/cli/invocation.hpp"
#include "engine/run/runner.hpp"

namespace looplab {

struct RunSetup {
  std::shared_ptr<const Scene> scene;
  Settings settings;
  std::shared_ptr<const CapturedLoad> load;  ///< which `settings` points to
};

/// Loads the scene and puts the flags on top of its settings. Refuses to write over an input, or
/// two outputs to one file; the command's own files come on top of those in `options`.
RunSetup prepare_run(const RunOptions& options, Shown shown, std::vector<NamedFile> inputs = {},
                     std::vector<NamedFile> outputs = {});

/// For a run that nobody could put right, before any output is opened. Throws if it cannot start.
void require_runnable(Runner& runner, const RunOptions& options);
/// For a run that nobody can resume, when its world has paused itself. A scene that has become too
/// crowded is a bad file, like one that starts so.
[[noreturn]] void fail_after_breakdown(Runner& runner, const RunOptions& options,
                                       const std::string& why);

inline constexpr std::string_view one_core_notice =
    "Only one core is available, so a second thread takes turns with the first and gains less.";
/// Whether these settings time two threads on one core.
/// A notice, or empty if each thread can have a core.
std::string_view lack_of_cores(const Settings& settings);

/// With a warning of all that may have bent it. `other_cores` is from OtherLoad.
void print_summary(const Summary& summary, double other_cores, bool json);

}  // namespace looplab
