#include "engine/capture/capture.hpp"

#include <fmt/core.h>

#include <fstream>

#include "engine/capture/detail/builder.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

bool starts_like_json(std::string_view text) {
  const auto take = [&](std::string_view any_of) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (text.find_first_of(any_of) != 0) return false;
    text.remove_prefix(1);
    return true;
  };
  return take("{") && take("\"}");
}

Capture capture_from(detail::CaptureInput input, const CaptureRequest& request) {
  const auto read = starts_like_json(input.peek())                  ? detail::read_json_capture
                    : detail::starts_like_afterburner(input.peek()) ? detail::read_afterburner_log
                                                                    : detail::read_csv_capture;
  Capture capture = read(input, request.frames);
  capture.findings = findings_in(capture);
  capture.next_steps = next_steps_for(capture);
  return capture;
}

}  // namespace

std::string SwapChain::title() const {
  std::string details = process_id.empty() ? "" : "process " + process_id;
  if (!address.empty()) details += (details.empty() ? "swap chain " : ", swap chain ") + address;
  if (process.empty()) return details.empty() ? "unnamed" : details;
  return details.empty() ? process : fmt::format("{} ({})", process, details);
}

Capture read_capture(const std::filesystem::path& path, const CaptureRequest& request) {
  return capture_from({path, request.go_on}, request);
}

Capture parse_capture(std::string bytes, const std::filesystem::path& path,
                      const CaptureRequest& request) {
  return capture_from({path, std::move(bytes)}, request);
}

bool looks_like_capture(const std::filesystem::path& path) {
  const std::string ending = tidy(path.extension().string());
  if (ending == ".csv" || ending == ".tsv" || ending == ".hml") return true;
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) return false;
  std::string start(std::size_t{1} << 16, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::erase(start, '\0');  // which UTF-16 has between its letters
  start = tidy(start);
  const auto holds = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  return !holds("\"looplab-") &&
         (ending == ".txt" || ending == ".log" || holds("frame_ms") || holds("\"capturedata\"") ||
          holds("msbetweenpresents") || holds("frametime"));
}

}  // namespace looplab
