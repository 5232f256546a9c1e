#include "engine/capture/load.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/analysis.hpp"
#include "engine/capture/detail/frame_figures.hpp"
#include "engine/capture/detail/loop_inference.hpp"
#include "engine/capture/detail/patterns.hpp"
#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

using detail::has_processor_times;
using detail::InferredLoop;

// The highest values of the settings that these stand in for.
constexpr Duration longest_processor_time = std::chrono::seconds(60);
constexpr Duration longest_gpu_time = std::chrono::seconds(1);

bool has_render_times(const Capture& capture) {
  return !capture.details.empty() && !std::isnan(capture.details.front().render_ms);
}

bool has_gpu_times(const Capture& capture) {
  return capture.figures.timings[Timing::gpu].max_ms > 0;
}

Duration cost_or(float ms, Duration otherwise, Duration most) {
  return std::min(std::isnan(ms) ? otherwise : detail::duration_of(ms), most);
}

/// For the frames before it.
float first_known(const Capture& capture, float CapturedFrame::* member) {
  for (const CapturedFrame& frame : capture.frames) {
    if (!std::isnan(frame.*member)) return frame.*member;
  }
  return 0;
}

/// With frame generation, presents come in bursts, but the GPU's work does not.
Seconds evened_interval(const Capture& capture, std::size_t index) {
  const std::size_t first = index - std::min<std::size_t>(index, 3);
  Seconds sum{};
  for (std::size_t i = first; i <= index; ++i) sum += capture.frames[i].interval;
  return std::min<Seconds>(capture.frames[index].interval,
                           1.25 * sum / static_cast<double>(index - first + 1));
}

/// Only what the file says, with 0 for a cost that it lacks.
std::vector<CapturedLoad::Frame> logged_costs(const Capture& capture) {
  std::vector<CapturedLoad::Frame> costs;
  costs.reserve(capture.frames.size());
  Duration processor = detail::duration_of(first_known(capture, &CapturedFrame::processor_ms));
  Duration gpu = detail::duration_of(first_known(capture, &CapturedFrame::gpu_ms));
  float gpu_load = first_known(capture, &CapturedFrame::gpu_load);
  for (const CapturedFrame& frame : capture.frames) {
    const FrameDetail parts =
        capture.details.empty() ? FrameDetail() : capture.details[costs.size()];
    processor = has_processor_times(capture)
                    ? cost_or(frame.processor_ms, processor, longest_processor_time)
                    : Duration();
    if (frame.gpu_load > 0) gpu_load = frame.gpu_load;
    gpu = has_gpu_times(capture)
              ? cost_or(frame.gpu_ms, capture.is_own ? Duration() : gpu, longest_gpu_time)
              : std::min(to_duration(evened_interval(capture, costs.size()) * double{gpu_load}),
                         longest_gpu_time);
    const Duration render = cost_or(parts.render_ms, {},
                                    capture.has_render_thread ? longest_processor_time : processor);
    const Duration before_render = capture.has_render_thread ? processor : processor - render;
    const Duration serial = cost_or(parts.serial_ms, {}, before_render);
    costs.push_back({{before_render - serial, serial, render}, gpu});
  }
  return costs;
}

/// A run's first frame is in no row. Under a cap, its logic shows in how soon the second came.
std::optional<Duration> first_logic_of(const Capture& capture, const FrameCost& second) {
  const Settings loop = capture.own_loop.value_or(Settings{.fps = 0});
  const bool starts_with_run = capture.warmup_rows == 0 && capture.start == Time();
  if (!loop.has_simulator() || loop.frame_cap() == 0 || loop.display_hz > 0 || !starts_with_run)
    return std::nullopt;
  const Duration period = from_seconds(1 / loop.frame_cap());
  return std::clamp(period + second.logic - capture.frames.front().interval, Duration(), period);
}

std::vector<SettingValue> values_of(const Settings& loop, const Capture& capture) {
  constexpr std::array<std::string_view, 7> inferred{
      "mode", "fps", "display", "swapchain", "frames-in-flight", "pacing", "compositor"};
  std::vector<SettingValue> values;
  for (const Setting& setting : all_settings()) {
    if (capture.own_loop ? describes_loop(setting)
                         : std::ranges::count(inferred, setting.name) != 0)
      values.push_back({&setting, setting.get(loop)});
  }
  return values;
}

Text display_text(const Settings& loop) {
  if (loop.display_hz > 0) {
    const Setting& swapchain = setting_named("swapchain");
    const Text display("a {:g} Hz display with a {} swapchain", loop.display_hz,
                       swapchain.choice_name(swapchain.get(loop)));
    return loop.compositor ? Text("{} and a compositor", display)
                           : Text("{} and no compositor", display);
  }
  if (loop.swapchain == SwapchainKind::immediate)
    return Text("an immediate swapchain at an unknown refresh rate");
  if (loop.swapchain == SwapchainKind::vrr) return Text("variable refresh at an unknown rate");
  return Text("no sign of a fixed refresh rate");
}

Text loop_text_of(const Settings& loop, const Capture& capture, bool has_gpu) {
  if (capture.own_loop) return Text("The file names its loop: {}.", loop_text(loop));
  Text parts("{}; {}", loop.fps > 0 ? Text("a cap of {:g} FPS", loop.fps) : Text("no frame cap"),
             display_text(loop));
  if (has_gpu || loop.display_hz > 0)
    parts = Text("{}; {} in flight", parts,
                 loop.in_flight() == 1 ? Text("1 frame") : Text("{} frames", loop.in_flight()));
  if (loop.pacing == Pacing::late) parts = Text("{}; late pacing", parts);
  return Text("Inferred from the capture: {}. The loop is taken to be {}.", parts,
              translated(loop.loop().name));
}

void add_processor_assumptions(std::vector<Text>& all, const Capture& capture,
                               const InferredLoop& loop) {
  const auto say = [&](const Text& sentence) { all.push_back(sentence); };
  if (!has_processor_times(capture)) {
    say(loop.fill_to == never
            ? Text("The file does not say what the processor did. Each whole frame time counts as "
                   "work that no loop can share out, so no gain is promised.")
            : Text("The file has no processor times. Its latencies leave {:.1f} ms for them, which "
                   "counts as work that no loop can share out.",
                   to_ms(loop.fill_to)));
    return;
  }
  if (capture.processor_is_derived)
    say(Text("The processor time is the frame time less the time in the last present."));
  if (!has_render_times(capture))
    say(
        Text("The processor time is assumed to be game logic, except for the render cost, which is "
             "taken out of it."));
  if (loop.settings.fps > 0 && detail::may_hide_a_limiter(capture))
    say(
        Text("The rate is steady, and a frame limiter's sleep would count as work, so a cap is "
             "assumed. If the game has none, lift the cap."));
  if (loop.fill_to > Duration::zero())
    say(Text(
        "The logged costs do not explain the frame times. The rest of each counts as work that no "
        "loop can share out."));
}

std::vector<Text> assumptions_for(const Capture& capture, const InferredLoop& loop, bool has_gpu) {
  std::vector<Text> all{loop_text_of(loop.settings, capture, has_gpu)};
  const auto say = [&](const Text& sentence) { all.push_back(sentence); };
  if (std::abs(loop.rate_error) > 0.05)
    say(Text("No loop fits well: this one is {:+.0f}% off the game's frame rate.",
             100 * loop.rate_error));
  if (loop.latency_excess > 0.25)
    say(Text("No loop fits its latency: this one's is {:.0f}% longer than the file's.",
             100 * loop.latency_excess));
  add_processor_assumptions(all, capture, loop);
  if (has_gpu && !has_gpu_times(capture))
    say(Text("Each frame's GPU time is its frame time times the GPU's load."));
  if (!has_gpu && !capture.is_own)
    say(Text("The capture has no GPU times, so the GPU is assumed to take none."));
  if (const Duration delay = loop.input_delay + loop.display_delay; delay > Duration::zero()) {
    say(
        Text("{:.1f} ms of the file's latency are not explained by this loop. They are added to "
             "the latency of any loop.",
             to_ms(delay)));
  }
  const PerTiming<Spread>& timed = capture.figures.timings;
  const Spread& processor =
      timed[has_processor_times(capture) ? Timing::frame_work : Timing::frame];
  const std::int64_t frames = std::ssize(capture.frames);
  // PresentMon 1 leaves the first frame's processor time unknown, which is no news.
  if (processor.count < frames - 1 ||
      (has_gpu_times(capture) && !capture.is_own && timed[Timing::gpu].count < frames))
    say(Text("A frame with a missing time is assumed to cost what the one before did."));
  if (processor.max_ms > to_ms(longest_processor_time) ||
      timed[Timing::gpu].max_ms > to_ms(longest_gpu_time))
    say(Text("Frames are cut to 60 s of processor time and 1 s of GPU time."));
  return all;
}

}  // namespace

std::shared_ptr<const CapturedLoad> load_from(const Capture& capture) {
  if (capture.is_sampled()) {
    throw Error(ErrorCode::bad_file,
                capture.path.string() +
                    ": its rows are samples and not frames, so it cannot give each frame's cost; "
                    "log again with PresentMon, or with MangoHud's log_interval=0");
  }
  CapturedLoad load{.frames = logged_costs(capture),
                    .has_logic = has_processor_times(capture),
                    .has_gpu = has_gpu_times(capture) || capture.gpu_load,
                    .has_render = has_render_times(capture),
                    .path = capture.path,
                    .process = capture.chosen.process,
                    .choice = capture.choice,
                    .warnings = warnings_about(capture),
                    .length = capture.length,
                    .fps = capture.figures.main_fps,
                    .low_1_fps = capture.figures.low_1_fps};
  if (load.choice.process.empty() && !capture.others.empty())
    load.warnings.emplace_back(verbatim(note_of_others(capture)));

  const InferredLoop loop = detail::infer_loop(capture, load.frames);
  load.loop = values_of(loop.settings, capture);
  load.first_logic = first_logic_of(capture, load.frames.front().processor);
  load.input_delay = loop.input_delay;
  load.display_delay = loop.display_delay;
  load.assumptions = assumptions_for(capture, loop, load.has_gpu);
  Hash hash;
  for (const Duration delay : {load.input_delay, load.display_delay}) hash.add(delay.count());
  for (std::size_t i = 0; i < load.frames.size(); ++i) {
    auto& [cost, gpu] = load.frames[i];
    cost = detail::filled(cost, capture.frames[i].interval,
                          std::min(loop.fill_to, longest_processor_time));
    for (const Duration part : {cost.logic, cost.serial, cost.render, gpu}) hash.add(part.count());
  }
  load.hash = hash.value();
  return std::make_shared<const CapturedLoad>(std::move(load));
}

}  // namespace looplab
