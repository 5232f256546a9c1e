#include "app/cli/read_captures.hpp"

#include <fmt/core.h>

#include "app/cli/terminal.hpp"
#include "engine/capture/analysis.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

Capture read_unless_interrupted(const std::filesystem::path& file, const std::string& process) {
  return read_capture(file, {process, [](double /*share*/) { return !interrupted(); }});
}

void warn_about(const Capture& capture, const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences)
    log(LogLevel::warn, fmt::format("{}: {}", printable(capture.path.string()), sentence));
}

}  // namespace

Capture read_and_warn(const std::filesystem::path& file, const std::string& process) {
  Capture capture = read_unless_interrupted(file, process);
  warn_about(capture, warnings_about(capture));
  return capture;
}

std::shared_ptr<const CapturedLoad> read_load(const LoadOptions& options) {
  if (options.file.empty()) {
    if (options.process.empty()) return nullptr;
    throw Error(ErrorCode::bad_value, "--process chooses within a capture, so it needs --load");
  }
  const Capture capture = read_unless_interrupted(options.file, options.process);
  std::shared_ptr<const CapturedLoad> load = load_from(capture, options.process);
  warn_about(capture, warnings_about(capture));
  if (options.process.empty() && !capture.others.empty()) warn_about(capture, notes_about(capture));
  return load;
}

}  // namespace looplab
