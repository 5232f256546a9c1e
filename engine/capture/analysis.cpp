#include "engine/capture/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/wording.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab {
namespace {

using Unit = CaptureFigure::Unit;

template <auto Member>
double of_frames(const Capture& capture) {
  return capture.is_sampled() ? no_value : static_cast<double>(capture.figures.*Member);
}

CaptureFigure of_own_run(std::string_view key) {
  const auto total = std::ranges::find(frame_counts, key, &FrameCount::key)->total;
  return {key, {}, Unit::count, [total](const Capture& capture) {
            return capture.is_own ? static_cast<double>(capture.figures.*total) : no_value;
          }};
}

template <std::optional<double> Capture::* Member>
double if_known(const Capture& capture) {
  return (capture.*Member).value_or(no_value);
}

template <Timing Which, double Spread::* Part>
double of_timing(const Capture& capture) {
  return capture.has(Which) ? capture.figures.timings[Which].*Part : no_value;
}

template <LatencyStart From>
double of_latency(const Capture& capture) {
  return capture.latency(From).count > 0 ? capture.latency(From).mean_ms() : no_value;
}

/// In the order of the CSV columns.
const std::array first_figures{
    CaptureFigure{"frames", "Frames", Unit::count,
                  [](const Capture& c) {
                    return c.is_sampled() ? no_value : static_cast<double>(c.frames.size());
                  },
                  "How many frames the game rendered."},
    CaptureFigure{"samples", "Samples", Unit::count,
                  [](const Capture& c) {
                    return c.is_sampled() ? static_cast<double>(c.frames.size()) : no_value;
                  },
                  "How many rows the log has. Each is of one frame among several."},
    CaptureFigure{"wall_s", "Length (s)", Unit::seconds,
                  [](const Capture& c) { return to_seconds(c.length); },
                  "The time that the capture covers."},
    CaptureFigure{"main_fps", "FPS", Unit::fps, [](const Capture& c) { return c.figures.main_fps; },
                  "The frames over their summed length."},
    CaptureFigure{"low_1_fps", "1% low (FPS)", Unit::fps, of_frames<&Figures::low_1_fps>,
                  "The rate of the slowest 1% of frames."},
    CaptureFigure{"low_01_fps", "0.1% low (FPS)", Unit::fps, of_frames<&Figures::low_01_fps>,
                  "The rate of the slowest 0.1% of frames."},
    CaptureFigure{"stutter_share", "Stutter", Unit::share, of_frames<&Figures::stutter_share>,
                  "The share of time in frames over 2.5 times as long as those just before, on the "
                  "screen if a tool says."},
    CaptureFigure{"frame_mean_ms", "Frame, mean (ms)", Unit::ms,
                  of_timing<Timing::frame, &Spread::mean_ms>,
                  "The time from one present to the next."},
    CaptureFigure{"frame_p50_ms", "Frame, p50 (ms)", Unit::ms,
                  of_timing<Timing::frame, &Spread::p50_ms>,
                  "Half of the frames are no longer than this."},
    CaptureFigure{"frame_p95_ms", "Frame, p95 (ms)", Unit::ms,
                  of_timing<Timing::frame, &Spread::p95_ms>,
                  "95% of the frames are no longer than this."},
    CaptureFigure{"frame_p99_ms", "Frame, p99 (ms)", Unit::ms,
                  of_timing<Timing::frame, &Spread::p99_ms>,
                  "99% of the frames are no longer than this."},
    CaptureFigure{"frame_max_ms", "Frame, max (ms)", Unit::ms,
                  of_timing<Timing::frame, &Spread::max_ms>, "The longest frame."},
    CaptureFigure{"frame_work_mean_ms", "Processor (ms)", Unit::ms,
                  of_timing<Timing::frame_work, &Spread::mean_ms>,
                  "The mean time that the presenting thread works on a frame."},
    CaptureFigure{"gpu_mean_ms", "GPU (ms)", Unit::ms, of_timing<Timing::gpu, &Spread::mean_ms>,
                  "The mean time that the GPU works on a frame."},
    CaptureFigure{"gpu_bound_share", "GPU-bound frames", Unit::share,
                  if_known<&Capture::gpu_bound_share>,
                  "The share of frames that took the GPU longer than the processor."},
    CaptureFigure{
        "shown_fps", "Shown FPS", Unit::fps,
        [](const Capture& c) { return c.figures.shown_fps > 0 ? c.figures.shown_fps : no_value; },
        "The rate at which frames reached the screen."},
    CaptureFigure{"discarded_frames", "Discarded frames", Unit::count,
                  [](const Capture& c) {
                    return c.knows_shown ? static_cast<double>(c.figures.discarded_frames)
                                         : no_value;
                  },
                  "Frames that were presented but never shown."},
    CaptureFigure{"animation_error_mean_ms", "Animation error (ms)", Unit::ms,
                  of_timing<Timing::animation_error, &Spread::mean_ms>,
                  "How far the time shown moved from the time that passed between two frames."},
    CaptureFigure{"main_cpu_s",
                  {},
                  Unit::seconds,
                  [](const Capture& c) { return c.is_own ? c.figures.main_cpu_s : no_value; }},
    of_own_run("repeated_frames"),
    of_own_run("skipped_snapshots"),
    of_own_run("backward_frames"),
    of_own_run("torn_frames"),
    of_own_run("missed_deadlines"),
    CaptureFigure{"steps_per_s", "Steps a second", Unit::fps, if_known<&Capture::steps_per_s>,
                  "The steps over the time that the capture covers."},
    CaptureFigure{"realtime_factor", "Real-time factor", Unit::factor,
                  if_known<&Capture::realtime_factor>, "Simulated time over real time."},
    CaptureFigure{"judder_ms", "Judder (ms)", Unit::ms, if_known<&Capture::judder_ms>,
                  "How unevenly the picture moves, whatever its speed."},
    CaptureFigure{"press_latency_mean_ms", "Press latency (ms)", Unit::ms,
                  of_timing<Timing::press_latency, &Spread::mean_ms>,
                  timings[index_of(Timing::press_latency)].help},
    CaptureFigure{"picture_lag_mean_ms", "Picture lag (ms)", Unit::ms,
                  of_timing<Timing::picture_lag, &Spread::mean_ms>,
                  timings[index_of(Timing::picture_lag)].help},
    CaptureFigure{"shown_low_1_fps", "Shown 1% low (FPS)", Unit::fps,
                  [](const Capture& c) {
                    return c.figures.shown_fps > 0 ? c.figures.shown_low_1_fps : no_value;
                  },
                  "The rate of the 1% of frames that stayed longest on the screen."},
    CaptureFigure{"generated_frames", "Generated frames", Unit::count,
                  [](const Capture& c) {
                    return c.generated_frames ? static_cast<double>(*c.generated_frames) : no_value;
                  },
                  "Frames that a driver or a library made between the rendered ones."},
    CaptureFigure{"gpu_load", "GPU load", Unit::share, if_known<&Capture::gpu_load>,
                  "The share of the time in which the GPU was busy."},
    CaptureFigure{"submit_mean_ms", "Render thread (ms)", Unit::ms,
                  [](const Capture& c) {
                    return c.has_render_thread ? of_timing<Timing::submit, &Spread::mean_ms>(c)
                                               : no_value;
                  },
                  "The mean time that submitting a frame takes, beside the game thread."},
    CaptureFigure{"pc_latency_mean_ms", "PC latency (ms)", Unit::ms,
                  of_latency<LatencyStart::computer>,
                  "From the moment that the computer gets an input, to the screen."},
    CaptureFigure{"input_to_screen_latency_mean_ms", "Input to screen (ms)", Unit::ms,
                  of_latency<LatencyStart::input>,
                  "From the first key or mouse input that a frame used, to the screen."},
    CaptureFigure{"start_to_screen_latency_mean_ms", "Start to screen (ms)", Unit::ms,
                  of_latency<LatencyStart::frame>,
                  "From the start of a frame's work, to the screen."},
    CaptureFigure{"present_to_screen_latency_mean_ms", "Present to screen (ms)", Unit::ms,
                  of_latency<LatencyStart::present>,
                  "From the call that presents a frame, to the screen."},
};

}  // namespace

std::string CaptureFigure::text(const Capture& capture) const {
  const double value = get(capture);
  if (std::isnan(value)) return "–";
  if (unit == Unit::count) return with_thousands(std::llround(value));
  if (unit == Unit::share) return fmt::format("{:.1f}%", 100 * value);
  const bool is_estimate = unit == Unit::fps && capture.is_sampled();
  return is_estimate ? fmt::format("≈{:.0f}", value)
                     : fmt::format("{:.{}f}", value, value < 1000 ? 2 : 0);
}

std::span<const CaptureFigure> known_figures() {
  static const std::vector<CaptureFigure> figures = [] {
    std::vector all(first_figures.begin(), first_figures.end());
    for (const FrameCount& count : frame_counts) {
      if (std::ranges::count(all, count.key, &CaptureFigure::key) == 0)
        all.push_back(of_own_run(count.key));
    }
    return all;
  }();
  return figures;
}

std::vector<const CaptureFigure*> table_figures(std::span<const Capture> captures) {
  std::vector<const CaptureFigure*> shown;
  for (const CaptureFigure& figure : known_figures()) {
    const auto has_it = [&](const Capture& capture) { return !std::isnan(figure.get(capture)); };
    if (!figure.help.empty() && std::ranges::any_of(captures, has_it)) shown.push_back(&figure);
  }
  if (std::ranges::any_of(captures, [](const Capture& c) { return c.figures.shown_fps > 0; })) {
    for (const std::string_view key : {"stutter_share", "shown_low_1_fps", "shown_fps"}) {
      const auto place = std::ranges::find(shown, key, &CaptureFigure::key);
      if (place != shown.end()) std::rotate(shown.begin(), place, place + 1);
    }
  }
  return shown;
}

const CaptureFigure& figure_named(std::string_view key) {
  return *std::ranges::find(known_figures(), key, &CaptureFigure::key);
}

std::array<std::string_view, 4> leading_keys(const Capture& capture) {
  if (capture.figures.shown_fps > 0 && (!capture.is_own || !capture.shown.empty()))
    return {"shown_fps", "shown_low_1_fps", "stutter_share", "main_fps"};
  return {"main_fps", "low_1_fps", "low_01_fps", "stutter_share"};
}

std::vector<std::string> names_of(std::span<const Capture> captures) {
  std::vector<std::string> names;
  for (const Capture& capture : captures) {
    const auto is_namesake = [&](const Capture& other) {
      return other.path != capture.path && other.name() == capture.name();
    };
    const std::filesystem::path within = capture.path.parent_path().filename() / capture.name();
    const std::string name =
        printable(std::ranges::any_of(captures, is_namesake) ? within.string() : capture.name());
    const bool is_taken = std::ranges::count(names, name) != 0;
    names.push_back(is_taken ? fmt::format("{} ({})", name, names.size() + 1) : name);
  }
  return names;
}

double change_of(const CaptureFigure& figure, const Capture& capture, const Capture& baseline) {
  const double now = figure.get(capture);
  const double before = figure.get(baseline);
  return now == before ? 0 : before == 0 ? no_value : (now - before) / std::abs(before);
}

std::string change_text(const CaptureFigure& figure, const Capture& capture,
                        const Capture& baseline) {
  const double difference = figure.get(capture) - figure.get(baseline);
  if (std::isnan(difference)) return "–";
  if (figure.unit == Unit::share) return fmt::format("{:+.1f} pt", 100 * difference);
  const double change = change_of(figure, capture, baseline);
  return std::isnan(change) ? "from 0" : signed_percent(change);
}

std::string shortfalls(const Analysis& analysis) {
  constexpr double rounding = 1e-9;
  if (analysis.baseline == nullptr || !analysis.tolerance) return {};
  std::string all;
  for (const Capture& capture : analysis.captures.subspan(1)) {
    std::string found;
    for (const std::string_view key : {"main_fps", "low_1_fps", "shown_fps", "shown_low_1_fps"}) {
      const CaptureFigure& figure = figure_named(key);
      if (const double change = change_of(figure, capture, *analysis.baseline);
          change < -*analysis.tolerance - rounding)
        found +=
            fmt::format("{}{} {}", found.empty() ? "" : ", ", figure.label, signed_percent(change));
    }
    if (!found.empty())
      all +=
          fmt::format("{}{}: {}", all.empty() ? "" : "; ", printable(capture.path.string()), found);
  }
  return all.empty() ? all
                     : fmt::format("more than {:g}% under the baseline: {}",
                                   100 * *analysis.tolerance, all);
}

}  // namespace looplab
