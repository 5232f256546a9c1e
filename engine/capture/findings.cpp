#include "engine/capture/findings.hpp"

#include <algorithm>
#include <cmath>

#include "engine/capture/detail/patterns.hpp"

namespace looplab {
namespace {

double mean_ms_of(const Capture& capture, Timing timing) {
  return capture.figures.timings[timing].mean_ms;
}

/// The main thread waits for its workers or its game thread, and Unreal's two threads overlap.
double processor_ms_of(const Capture& capture) {
  const double main_ms =
      mean_ms_of(capture, Timing::frame_work) + mean_ms_of(capture, Timing::frame_wait);
  return capture.has_render_thread ? std::max(main_ms, mean_ms_of(capture, Timing::submit))
                                   : main_ms;
}

Finding bound_by(Cause cause, Text evidence, double cost_ms, const Capture& capture) {
  const double from_s = to_seconds(capture.start);
  return {.cause = cause,
          .evidence = std::move(evidence),
          .level = {{{{from_s, cost_ms}, {from_s + to_seconds(capture.length), cost_ms}}}}};
}

/// A processor that waits for the GPU may count as busy, so a full GPU decides.
std::optional<Finding> find_limit(const Capture& capture) {
  constexpr double full = 0.9;
  const double frame_ms = 1000 / capture.figures.main_fps;
  const double gpu_ms = mean_ms_of(capture, Timing::gpu);
  const double processor_ms = processor_ms_of(capture);
  if (gpu_ms == 0 && capture.gpu_load >= 0.95) {
    const double load = capture.gpu_load.value_or(0);
    return bound_by(Cause::gpu_bound, Text("The GPU is busy {:.0f}% of the time.", 100 * load),
                    load * frame_ms, capture);
  }
  // With one frame in flight they take turns. Under a limiter, the sum may fit by chance.
  const bool take_turns = std::abs(processor_ms + gpu_ms - frame_ms) <= (1 - full) * frame_ms &&
                          (capture.is_own || !detail::steady_rate(capture).is_exact);
  const double enough_ms = (take_turns ? 0.55 : full) * frame_ms;
  if (gpu_ms >= enough_ms) {
    return bound_by(
        Cause::gpu_bound,
        Text("The GPU works for {:.1f} ms of a mean frame of {:.1f}.", gpu_ms, frame_ms), gpu_ms,
        capture);
  }
  if (processor_ms < enough_ms) return std::nullopt;
  Text evidence("The processor works for {:.1f} ms of a mean frame of {:.1f}.", processor_ms,
                frame_ms);
  if (detail::may_hide_a_limiter(capture) && detail::steady_rate(capture).fps > 0)
    evidence = Text(
        "{} The tool counts a frame limiter's sleep as work, and a rate as steady as this may come "
        "from one.",
        evidence);
  return bound_by(Cause::cpu_bound, evidence, processor_ms, capture);
}

/// How long the first frames are far slower than the typical one.
double slow_start_s(const Capture& capture) {
  const double slow_ms = 5 * capture.figures.timings[Timing::frame].p50_ms;
  Duration length{};
  for (const CapturedFrame& frame : capture.frames) {
    if (to_ms(frame.interval) < slow_ms) break;
    length += frame.interval;
  }
  return to_seconds(length);
}

}  // namespace

std::vector<Finding> findings_in(const Capture& capture) {
  std::vector<Finding> findings;
  const auto add = [&](std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
    return finding.has_value();
  };
  if (!capture.is_sampled()) {
    add(detail::find_fault_of_game_time(capture));
    const bool misses_refreshes = add(detail::find_missed_refreshes(capture));
    add(detail::find_hitches(capture, misses_refreshes));
  }
  for (Finding& finding : findings) {
    const bool is_of_screen =
        finding.cause == Cause::hitches || finding.cause == Cause::missed_refresh;
    if (is_of_screen && !capture.shown.empty())
      finding.evidence = Text("{} These are times on the screen.", finding.evidence);
  }
  add(find_limit(capture));
  std::ranges::sort(findings, {}, &Finding::cause);
  return findings;
}

Text verdict_on(const Capture& capture) {
  if (!capture.findings.empty() && capture.findings.front().info().is_fault) return {};
  if (capture.is_sampled()) return Text("Samples cannot show a fault in single frames.");
  if (capture.frames.size() < 30) return Text("There are too few frames to look for a fault.");
  const Figures& figures = capture.figures;
  const bool has_shown = figures.shown_fps > 0;
  const double fps = has_shown ? figures.shown_fps : figures.main_fps;
  const double low_fps = has_shown ? figures.shown_low_1_fps : figures.low_1_fps;
  const Text none(capture.judder_ms
                      ? TextView("It shows no hitches, missed refreshes, wrong speed or judder.")
                      : TextView("It shows no hitches or missed refreshes."));
  if (low_fps < 0.6 * fps) {
    return Text(
        "{} But its rate varies: the slowest 1% of frames run at {:.0f} FPS, and all of them at "
        "{:.0f}. The plot shows when.",
        none, low_fps, fps);
  }
  return fps < 25 ? Text("{} But at {:.0f} FPS, no game looks smooth.", none, fps) : none;
}

std::vector<Text> next_steps_for(const Capture& capture) {
  std::vector<Text> steps;
  const auto say = [&](const Text& sentence) { steps.push_back(sentence); };
  if (capture.is_sampled()) {
    say(
        Text("To see hitches and missed refreshes, log every frame: with PresentMon, or with "
             "MangoHud's log_interval=0."));
    return steps;
  }
  if (const double slow_s = slow_start_s(capture); slow_s >= 0.25)
    say(
        Text("The first {:.1f} s are far slower than the rest. If that is a loading screen, count "
             "only from {:.1f} s on.",
             slow_s, to_seconds(capture.start) + slow_s));
  const auto logs = [&](float FrameDetail::* member) {
    return std::ranges::any_of(
        capture.details, [&](const FrameDetail& frame) { return !std::isnan(frame.*member); });
  };
  if (detail::has_implausible_game_time(capture)) {
    say(
        Text("The values of game_ms are not used. Each must be the ms by which one frame "
             "moved the game on, and no running total."));
  } else if (!logs(&FrameDetail::game_ms) && logs(&FrameDetail::steps)) {
    say(Text("To check the game's speed, judder and a spiral of death, also log game_ms."));
  } else if (!logs(&FrameDetail::game_ms)) {
    say(
        Text("To check the game's speed and judder, have the game log game_ms and steps "
             "beside frame_ms."));
  } else if (!logs(&FrameDetail::steps) &&
             std::ranges::count(capture.findings, Cause::wrong_speed, &Finding::cause) != 0) {
    say(Text("To tell a spiral of death from a wrong speed, also log steps."));
  }
  const bool names_limit = !capture.findings.empty() && !capture.findings.back().info().is_fault;
  if (!names_limit && !capture.has(Timing::frame_work))
    say(
        Text("To see whether the processor or the GPU is the limit, capture with PresentMon "
             "2, or log frame_work_ms and gpu_ms."));
  return steps;
}

}  // namespace looplab
