#include "app/cli/read_captures.hpp"

#include <fmt/core.h>

#include "app/cli/terminal.hpp"
#include "engine/capture/analysis.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

Capture read_unless_interrupted(const std::filesystem::path& file, const FrameChoice& frames) {
  return read_capture(file, {frames, [](double /*share*/) { return !interrupted(); }});
}

void warn_about(const std::filesystem::path& file, const std::vector<Text>& sentences) {
  for (const std::string& sentence : in_english(sentences))
    log(LogLevel::warn, fmt::format("{}: {}", printable(file.string()), sentence));
}

}  // namespace

Capture read_and_warn(const std::filesystem::path& file, const FrameChoice& frames) {
  Capture capture = read_unless_interrupted(file, frames);
  warn_about(file, warnings_about(capture));
  return capture;
}

std::shared_ptr<const CapturedLoad> read_load(const LoadFlags& options) {
  if (options.file.empty()) {
    if (options.frames == FrameChoice()) return nullptr;
    throw Error(ErrorCode::bad_value, fmt::format("{} chooses within a capture, so it needs --load",
                                                  !options.frames.process.empty() ? "--process"
                                                  : options.frames.to != never    ? "--to"
                                                                                  : "--from"));
  }
  return load_from(read_unless_interrupted(options.file, options.frames));
}

void warn_about_load(const CapturedLoad* load) {
  if (load != nullptr) warn_about(load->path, load->warnings);
}

}  // namespace looplab
