#include "engine/capture/detail/loop_inference.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/capture/detail/patterns.hpp"
#include "engine/display/display_pacer.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab::detail {
namespace {

/// What a set-up must give back. A latency is 0 if the file has none.
struct Targets {
  double shown_share = 0;  ///< of the frames; 0 if it is unknown
  double present_to_screen_ms = 0;
  double start_to_screen_ms = 0;
};

Targets targets_of(const Capture& capture) {
  const PerTiming<Spread>& timed = capture.figures.timings;
  const auto mean_ms = [&](LatencyStart from, std::int64_t least_count) {
    return capture.latency(from).count >= least_count ? capture.latency(from).mean_ms() : 0;
  };
  Targets targets{.present_to_screen_ms = mean_ms(LatencyStart::present, 1)};
  if (capture.knows_shown)
    targets.shown_share = 1 - static_cast<double>(capture.figures.discarded_frames) /
                                  static_cast<double>(std::ssize(capture.frames) +
                                                      capture.generated_frames.value_or(0));
  // An input waits half a frame for the next to start.
  const double wait_ms = timed[Timing::frame].mean_ms / 2;
  const bool can_add_up = has_processor_times(capture) && targets.present_to_screen_ms > 0;
  for (const double ms :
       {mean_ms(LatencyStart::computer, 5) - wait_ms, mean_ms(LatencyStart::frame, 1),
        can_add_up ? timed[Timing::frame_work].mean_ms + targets.present_to_screen_ms : 0,
        mean_ms(LatencyStart::input, 5) - wait_ms, timed[Timing::input_latency].mean_ms}) {
    if (targets.start_to_screen_ms <= 0) targets.start_to_screen_ms = std::max(ms, 0.0);
  }
  return targets;
}

/// One way to explain the capture. Its `doubt` is added to its misfit, on which scale 0.1 is a
/// latency that is 20% off. So the usual set-up wins over a rare one that fits only a little
/// better.
struct Candidate {
  DisplayOptions display;
  Duration fill_to{};
  double doubt = 0;
};
using Candidates = std::vector<Candidate>;

/// Puts in place of each candidate those that `vary` adds for it.
template <class Vary>
void expand(Candidates& all, Vary vary) {
  Candidates more;
  for (const Candidate& each : all) vary(each, more);
  all = std::move(more);
}

double rounded_hz(double hz) {
  return std::abs(hz - std::round(hz)) < 0.0008 * hz ? std::round(hz) : std::round(100 * hz) / 100;
}

/// With no display, a frame is shown when the GPU has finished it. Tearing and variable refresh do
/// the same, and leave no sign of the refresh rate.
Candidates displays_for(const Capture& capture) {
  const Presenting& presenting = capture.presenting;
  const std::optional<Grid> grid = refresh_grid(capture);
  const bool is_synced = presenting.vsync == true || presenting.composed;
  Candidates all{{.doubt = grid && is_synced ? 0.1 : 0}};
  if (!is_synced && presenting.may_tear) all[0].display.swapchain = SwapchainKind::immediate;
  if (!grid && presenting.vsync == true && !presenting.composed)
    all[0].display.swapchain = SwapchainKind::vrr;
  if (!grid || (!is_synced && !capture.knows_shown)) return all;

  // A game at a steady 30 or 40 FPS skips refreshes of a faster display.
  const double slowest_hz = 1000 / grid->period_ms;
  for (int faster = 1; faster <= (slowest_hz < 65 ? 4 : 1); ++faster) {
    const double hz = rounded_hz(slowest_hz * faster);
    if (hz < 30 || (faster > 1 && hz > 250)) continue;
    const double doubt = (is_synced ? 0 : 0.04) + (hz < 48 ? 0.08 : 0) + 0.03 * (faster - 1);
    Candidate fifo{{.refresh_hz = hz, .compositor = presenting.composed}, {}, doubt};
    Candidate mailbox = fifo;
    mailbox.display.swapchain = SwapchainKind::mailbox;
    (presenting.vsync == false ? fifo : mailbox).doubt += 0.02;
    all.push_back(fifo);
    if (presenting.vsync != true) all.push_back(mailbox);
  }
  return all;
}

/// What two latencies leave for the processor's work on a frame, before the GPU's.
Duration most_processor_time(const Targets& targets, double gpu_ms) {
  const bool has_both = targets.start_to_screen_ms > 0 && targets.present_to_screen_ms > 0;
  return has_both ? from_ms(std::max(
                        targets.start_to_screen_ms - std::max(targets.present_to_screen_ms, gpu_ms),
                        0.5))
                  : never;
}

void vary_costs_and_cap(Candidates& all, const Capture& capture, const Targets& targets,
                        double gpu_share) {
  const SteadyRate steady =
      gpu_share < 0.95 && (may_hide_a_limiter(capture) || !is_processor_full(capture))
          ? steady_rate(capture)
          : SteadyRate();
  const bool has_processor = has_processor_times(capture);
  const bool in_doubt = steady.fps > 0 && may_hide_a_limiter(capture);
  const Duration fill_to =
      has_processor ? Duration()
                    : most_processor_time(targets, gpu_share * 1000 / capture.figures.main_fps);
  expand(all, [&](const Candidate& each, Candidates& more) {
    const auto add = [&](Duration fill, double cap, double doubt) {
      more.push_back({each.display, fill, each.doubt + doubt});
      more.back().display.cap = cap;
    };
    const double hz = each.display.refresh_hz;
    const bool display_explains =
        hz > 0 && each.display.swapchain == SwapchainKind::fifo && steady.fps > 0.995 * hz;
    const double cap = display_explains ? 0 : steady.fps;
    // Where a limiter and a busy processor look alike, the cap is the one that promises no gain.
    const double against_no_cap = in_doubt && cap > 0 ? 0.2 : 0;
    if (!capture.is_own) add(never, 0, against_no_cap + (has_processor ? 0.06 : 0.02));
    if (against_no_cap > 0) add(never, cap, 0.06);
    if (fill_to == never) return;
    add(fill_to, 0, against_no_cap + (has_processor ? 0.01 : 0.03));
    if (cap > 0) add(fill_to, cap, steady.is_exact && steady.is_flat ? 0 : 0.015);
  });
}

Candidates candidates_for(const Capture& capture, const Targets& targets, double gpu_share) {
  Candidates all = displays_for(capture);
  vary_costs_and_cap(all, capture, targets, gpu_share);
  expand(all, [&](Candidate each, Candidates& more) {
    if (each.display.refresh_hz == 0 && gpu_share == 0) return more.push_back(each);
    // Most games have two or three, and Looplab has one.
    for (const int frames : capture.is_own ? std::array{1, 2, 3, 4} : std::array{2, 3, 1, 4}) {
      each.display.frames_in_flight = frames;
      more.push_back(each);
      each.doubt += 0.002;
      // As with NVIDIA's Reflex, which keeps the queue of a busy GPU empty.
      if (frames != 2 || gpu_share < 0.9 || targets.start_to_screen_ms == 0) continue;
      more.push_back({each.display, each.fill_to, each.doubt + 0.05});
      more.back().display.pacing = Pacing::late;
    }
  });
  return all;
}

struct Outcome {
  double rate_error = 0;
  Targets got;
};

/// A loop of one thread, or of Unreal's two, that does nothing but take each frame's time.
Outcome try_out(const Candidate& candidate, const Capture& capture,
                std::span<const CapturedLoad::Frame> costs, std::span<const std::size_t> frames) {
  constexpr std::size_t unmeasured = 1;  // as in a run
  VirtualClock clock;
  DisplayPacer pacer(clock, candidate.display);
  Time measured_from{};
  Duration captured{};
  Tally from_present;
  Tally from_start;
  std::optional<std::array<Duration, 2>> last;  // its two latencies, until it is known to be shown
  for (std::size_t turn = 0; turn < unmeasured + frames.size(); ++turn) {
    const std::size_t i = frames[turn - std::min(turn, unmeasured)];
    const FrameCost cost =
        filled(costs[i].processor, capture.frames[i].interval, candidate.fill_to);
    const Duration logic = cost.logic + cost.serial;
    if (turn == unmeasured) measured_from = clock.now();
    const Time began = pacer.wait_for_frame();
    clock.stall(capture.has_render_thread ? std::max(logic, cost.render) : logic + cost.render);
    pacer.options.gpu = costs[i].gpu;
    pacer.wait_for_refresh();
    const Flight flight = pacer.note_present(clock.now()).flight;
    if (turn >= unmeasured) {
      captured += capture.frames[i].interval;
      if (last && !flight.shown.replaces_last) {
        from_present.add((*last)[0]);
        from_start.add((*last)[1]);
      }
    }
    last = {flight.shown.at - flight.submitted, flight.shown.at - began};
  }
  return {to_ms(captured) / std::max(to_ms(clock.now() - measured_from), 1e-6) - 1,
          {static_cast<double>(from_start.count) / static_cast<double>(frames.size()),
           from_present.mean_ms(), from_start.mean_ms()}};
}

/// The frame rate matters most. A latency that is too short can be made up with a delay.
double misfit(const Outcome& outcome, const Targets& targets) {
  const auto error = [](double got, double wanted) {
    return wanted > 0 ? (got - wanted) / std::max(wanted, 4.0) : 0;
  };
  const double from_start = error(outcome.got.start_to_screen_ms, targets.start_to_screen_ms);
  const double rate = std::abs(outcome.rate_error);
  return 3 * std::max(rate - 0.005, 0.0) + 20 * std::max(rate - 0.03, 0.0) +
         0.5 * std::min(
                   std::abs(error(outcome.got.present_to_screen_ms, targets.present_to_screen_ms)),
                   1.0) +
         (from_start > 0 ? 1.5 * from_start : -0.1 * from_start) +
         (targets.shown_share > 0 ? std::abs(outcome.got.shown_share - targets.shown_share) : 0);
}

Candidate best_of(const Candidates& candidates, const Capture& capture,
                  std::span<const CapturedLoad::Frame> costs, const Targets& targets) {
  const std::vector<std::size_t> frames = sample_of(costs.size(), 3000);
  Candidate best;
  double least = std::numeric_limits<double>::infinity();
  for (const Candidate& candidate : candidates) {
    if (candidate.doubt >= least) continue;
    const double score =
        candidate.doubt + misfit(try_out(candidate, capture, costs, frames), targets);
    if (score < least) std::tie(best, least) = std::pair(candidate, score);
  }
  return best;
}

/// What the model's latency lacks of the file's, unless that is little.
Duration shortfall(double got_ms, double wanted_ms) {
  constexpr double most_ms = 10'000;
  return got_ms < 0.9 * wanted_ms ? from_ms(std::min(wanted_ms - got_ms, most_ms)) : Duration();
}

Settings settings_of(const DisplayOptions& display, bool has_render_thread) {
  Settings settings{.mode = has_render_thread ? Mode::pipelined : Mode::single,
                    .fps = display.cap,
                    .display_hz = display.refresh_hz,
                    .swapchain = display.swapchain,
                    .pacing = display.pacing,
                    .compositor = display.compositor};
  const int frames =
      std::min(display.frames_in_flight + (has_render_thread ? 1 : 0), most_frames_in_flight);
  if (frames != settings.in_flight()) settings.frames_in_flight = frames;
  return settings;
}

}  // namespace

FrameCost filled(FrameCost cost, Duration frame_time, Duration fill_to) {
  cost.serial = std::max(cost.serial, std::min(frame_time, fill_to) - cost.logic);
  return cost;
}

InferredLoop infer_loop(const Capture& capture, std::span<const CapturedLoad::Frame> costs) {
  if (capture.own_loop) return {*capture.own_loop};
  Seconds gpu{};
  for (const CapturedLoad::Frame& cost : costs) gpu += cost.gpu;
  const Targets targets = targets_of(capture);
  Candidates candidates = candidates_for(capture, targets, gpu / capture.length);

  // They are ranked on a sample, which may miss a stall that only whole frame times explain.
  const std::vector<std::size_t> all = sample_of(costs.size(), 1'000'000);
  Candidate best = best_of(candidates, capture, costs, targets);
  Outcome outcome = try_out(best, capture, costs, all);
  if (std::abs(outcome.rate_error) > 0.03 && !capture.is_own) {
    std::erase_if(candidates, [](const Candidate& each) { return each.fill_to != never; });
    const Candidate whole = best_of(candidates, capture, costs, targets);
    if (const Outcome other = try_out(whole, capture, costs, all);
        misfit(other, targets) < misfit(outcome, targets))
      std::tie(best, outcome) = std::pair(whole, other);
  }

  const Targets& got = outcome.got;
  const Duration after = shortfall(got.present_to_screen_ms, targets.present_to_screen_ms);
  const Duration before =
      shortfall(got.start_to_screen_ms + to_ms(after), targets.start_to_screen_ms);
  const auto latency = targets.start_to_screen_ms > 0 ? &Targets::start_to_screen_ms
                                                      : &Targets::present_to_screen_ms;
  return {settings_of(best.display, capture.has_render_thread),
          best.fill_to,
          capture.is_own ? Duration() : before,
          after,
          outcome.rate_error,
          targets.*latency > 0 ? std::max(got.*latency / targets.*latency - 1, 0.0) : 0};
}

}  // namespace looplab::detail
