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

/// In the order of the CSV columns.
const std::array first_figures{
    CaptureFigure{"frames", "Frames", Unit::count,
                  [](const Capture& c) {
                    return c.is_sampled() ? no_value : static_cast<double>(c.frames.size());
                  },
                  "How many frames were presented."},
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
                  "The share of time in frames over 2.5 times as long as those just before."},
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
};

std::string note_of_others(const Capture& capture) {
  constexpr std::size_t most_listed = 10;
  const auto with_frames = [](const SwapChain& chain) {
    return fmt::format("{}, {}", chain.title(), count_of(chain.frames, "frame", "frames"));
  };
  const bool has_most = capture.chosen.frames >= capture.others.front().frames;
  std::string note = fmt::format("Took {}{}. The file also has: ", with_frames(capture.chosen),
                                 has_most ? ", which is the most" : "");
  for (std::size_t i = 0; i < std::min(capture.others.size(), most_listed); ++i)
    note += (i > 0 ? "; " : "") + with_frames(capture.others[i]);
  if (capture.others.size() > most_listed)
    note += fmt::format("; and {} more", capture.others.size() - most_listed);
  return note + ". --process chooses by name, process id or swap chain.";
}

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
  return shown;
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

std::vector<std::string> warnings_about(const Capture& capture) {
  std::vector<std::string> warnings;
  if (capture.is_sampled()) warnings.emplace_back(rows_are_samples);
  if (capture.may_be_sampled) warnings.emplace_back(rows_may_be_samples);
  if (capture.cut_line > 0) {
    warnings.push_back(
        fmt::format("The last row, on line {}, was cut short and is left out.", capture.cut_line));
  }
  if (capture.untimed_rows > 0) {
    warnings.push_back(fmt::format("Rows with no frame time are left out: {}, from line {} on.",
                                   with_thousands(capture.untimed_rows),
                                   capture.first_untimed_line));
  }
  if (capture.process_was_ignored) warnings.emplace_back(names_no_process);
  if (capture.has_mended_name) warnings.emplace_back(name_was_mended);
  return warnings;
}

std::vector<std::string> notes_about(const Capture& capture) {
  std::vector<std::string> notes;
  if (!capture.others.empty()) notes.push_back(note_of_others(capture));
  if (capture.runs > 1)
    notes.push_back(fmt::format("Its {} runs are joined into one.", capture.runs));
  if (capture.processor_is_derived) notes.emplace_back(processor_time_is_derived);
  if (capture.warmup_rows > 0) notes.emplace_back(warmup_is_left_out);
  return notes;
}

}  // namespace looplab
