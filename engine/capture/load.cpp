#include "engine/capture/load.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/analysis.hpp"
#include "engine/capture/detail/frame_figures.hpp"
#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"

namespace looplab {
namespace {

// The highest values of the settings that these stand in for.
constexpr Duration most_processor_time = std::chrono::seconds(60);
constexpr Duration most_gpu_time = std::chrono::seconds(1);

bool has_render_times(const Capture& capture) {
  return !std::isnan(capture.frames.front().render_ms);
}

/// A log's work is only the main thread's, and says nothing of what paced its frames.
bool has_processor_times(const Capture& capture) {
  return capture.has(Timing::frame_work) && !capture.is_log;
}

std::vector<std::string_view> assumptions_for(const Capture& capture) {
  const bool has_processor = has_processor_times(capture);
  const bool has_gpu = capture.figures.timings[Timing::gpu].max_ms > 0;
  std::vector<std::string_view> all;
  if (!has_processor && !has_gpu) {
    all.emplace_back(capture.has(Timing::frame_work)
                         ? "The log does not say what its frames waited for. Each is assumed to be "
                           "all processor "
                           "work, with no GPU time."
                         : "The capture has only frame times. Each is assumed to be all processor "
                           "work, any wait for "
                           "vsync or the GPU included, with no GPU time.");
  } else if (!has_processor) {
    all.emplace_back(
        "The capture has no processor times, so each frame time is assumed to be all processor "
        "work.");
  } else if (!has_gpu && !capture.is_own) {
    all.emplace_back("The capture has no GPU times, so the GPU is assumed to take none.");
  }
  if (capture.processor_is_derived) all.push_back(processor_time_is_derived);
  if (!has_render_times(capture)) {
    all.emplace_back(
        "The processor time is assumed to be game logic, except for the render cost, which is "
        "taken out of it.");
  }
  const Spread& processor =
      capture.figures.timings[has_processor ? Timing::frame_work : Timing::frame];
  const Spread& gpu = capture.figures.timings[Timing::gpu];
  const std::int64_t frames = std::ssize(capture.frames);
  // PresentMon 1 leaves the first frame's processor time unknown, which is no news.
  if (processor.count < frames - 1 || (has_gpu && !capture.is_own && gpu.count < frames))
    all.emplace_back("A frame with a missing time is assumed to cost what the one before did.");
  if (processor.max_ms > to_ms(most_processor_time) || gpu.max_ms > to_ms(most_gpu_time))
    all.emplace_back("Frames are cut to 60 s of processor time and 1 s of GPU time.");
  return all;
}

Duration cost_or(float ms, Duration otherwise, Duration most) {
  return std::min(std::isnan(ms) ? otherwise : detail::duration_of(ms), most);
}

/// For the frames before it.
Duration first_known(const Capture& capture, float CapturedFrame::* member) {
  for (const CapturedFrame& frame : capture.frames) {
    if (!std::isnan(frame.*member)) return detail::duration_of(frame.*member);
  }
  return {};
}

}  // namespace

std::shared_ptr<const CapturedLoad> load_from(const Capture& capture, std::string process) {
  if (capture.is_sampled()) {
    throw Error(ErrorCode::bad_file,
                capture.path.string() +
                    ": its rows are samples and not frames, so it cannot give each frame's cost; "
                    "log again with MangoHud's log_interval=0");
  }
  CapturedLoad load{.sets_own_rate = capture.is_log,
                    .has_gpu = capture.figures.timings[Timing::gpu].max_ms > 0,
                    .has_render = has_render_times(capture),
                    .path = capture.path,
                    .process = capture.chosen.process,
                    .chosen_process = std::move(process),
                    .assumptions = assumptions_for(capture),
                    .length = capture.length,
                    .fps = capture.figures.main_fps,
                    .low_1_fps = capture.figures.low_1_fps};
  load.warnings = warnings_about(capture);
  if (load.chosen_process.empty() && !capture.others.empty())
    load.warnings.push_back(notes_about(capture).front());
  load.frames.reserve(capture.frames.size());
  Duration processor = first_known(capture, &CapturedFrame::processor_ms);
  Duration gpu = first_known(capture, &CapturedFrame::gpu_ms);
  Hash hash;
  for (const CapturedFrame& frame : capture.frames) {
    processor = has_processor_times(capture)
                    ? cost_or(frame.processor_ms, processor, most_processor_time)
                    : std::min(frame.interval, most_processor_time);
    gpu = cost_or(frame.gpu_ms, capture.is_own ? Duration() : gpu, most_gpu_time);
    const Duration render = cost_or(frame.render_ms, {}, processor);
    const Duration serial = cost_or(frame.serial_ms, {}, processor - render);
    load.frames.push_back({{processor - serial - render, serial, render}, gpu});
    for (const Duration part : {processor, serial, render, gpu}) hash.add(part.count());
  }
  load.hash = hash.value();
  return std::make_shared<const CapturedLoad>(std::move(load));
}

}  // namespace looplab
