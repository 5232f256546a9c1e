// Reads the captures that a command names, and says on standard error what was left out of them.
#pragma once

#include "app/cli/invocation.hpp"
#include "engine/capture/load.hpp"

namespace looplab {

Capture read_and_warn(const std::filesystem::path& file, const FrameChoice& frames);

/// Null without `--load`.
std::shared_ptr<const CapturedLoad> read_load(const LoadFlags& options);
/// Nothing for null.
void warn_about_load(const CapturedLoad* load);

}  // namespace looplab
