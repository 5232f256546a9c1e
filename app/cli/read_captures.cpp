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

void warn_about(const std::filesystem::path& file, const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences)
    log(LogLevel::warn, fmt::format("{}: {}", printable(file.string()), sentence));
}

}  // namespace

Capture read_and_warn(const std::filesystem::path& file, const std::string& process) {
  Capture capture = read_unless_interrupted(file, process);
  warn_about(file, warnings_about(capture));
  return capture;
}

std::shared_ptr<const CapturedLoad> read_load(const LoadFlags& options) {
  if (options.file.empty()) {
    if (options.process.empty()) return nullptr;
    throw Error(ErrorCode::bad_value, "--process chooses within a capture, so it needs --load");
  }
  return load_from(read_unless_interrupted(options.file, options.process), options.process);
}

void warn_about_load(const CapturedLoad* load) {
  if (load != nullptr) warn_about(load->path, load->warnings);
}

}  // namespace looplab
