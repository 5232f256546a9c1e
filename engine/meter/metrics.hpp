// The table of metrics: `timings` for each duration whose distribution is kept, and `frame_counts`
// for what is counted in each frame. The statistics, the summary, every CSV file, the reading of
// captures and the window all follow it. So a new metric is its measurement, and a row at the end.
// docs/metrics.md defines each.
#pragma once

#include "engine/meter/distribution.hpp"
#include "engine/meter/gauges.hpp"

namespace looplab {

/// Names for the first of `timings`, in its order. One that no code asks for needs none.
enum class Timing {
  frame,
  frame_work,
  step,
  snapshot_age,
  animation_error,
  input_latency,
  frame_lateness,
  step_lateness,
  frame_wait,
  step_wait,
  tick,
  terrain_owner,
  terrain_job,
  edit_delay,
  picture_lag,
  submit,
  gpu_wait,
  gpu,
  display_wait,
  // The five parts of `input_latency`, in the order in which they pass.
  latency_step_wait,
  latency_processor,
  latency_queue,
  latency_gpu,
  latency_display,
  press_latency,
  latency_read_wait,
};

constexpr std::size_t index_of(Timing timing) { return static_cast<std::size_t>(timing); }

inline constexpr std::array latency_part_timings{Timing::latency_step_wait,
                                                 Timing::latency_processor, Timing::latency_queue,
                                                 Timing::latency_gpu, Timing::latency_display};

struct TimingInfo {
  std::string_view key;  ///< written with "_ms" after it
  std::string_view label;
  std::string_view help;
  // With neither, the game passes it to `Statistics::add` by its name.
  std::optional<Duration> (*of_frame)(const FrameSample&) = nullptr;
  std::optional<Duration> (*of_step)(const StepTiming&) = nullptr;
  bool sandbox_only = false;  ///< if so, a FrameMeter cannot know it
};

template <auto Member, class Sample>
constexpr std::optional<Duration> member_of(const Sample& sample) {
  return sample.*Member;
}

constexpr std::optional<Duration> value_if(bool known, Duration value) {
  return known ? std::optional(value) : std::nullopt;
}

constexpr std::optional<Duration> latency_plus(const FrameSample& frame, Duration more) {
  return frame.input_latency ? std::optional(*frame.input_latency + more) : std::nullopt;
}

template <Duration LatencyParts::* Part>
constexpr std::optional<Duration> latency_part(const FrameSample& frame) {
  return value_if(frame.input_latency.has_value(), frame.latency_parts.*Part);
}

inline constexpr std::array timings{
    TimingInfo{.key = "frame",
               .label = "Frame time",
               .help = "The time from one present to the next.",
               .of_frame = member_of<&FrameSample::interval>},
    TimingInfo{.key = "frame_work",
               .label = "Frame work",
               .help = "The part of a frame that is not spent waiting.",
               .of_frame = [](const FrameSample& f) { return value_if(f.timed, f.work); }},
    TimingInfo{.key = "step",
               .label = "Step time",
               .help = "How long a physics step takes, with its load and snapshot.",
               .of_step = [](const StepTiming& s) { return value_if(true, s.took()); }},
    TimingInfo{.key = "snapshot_age",
               .label = "Snapshot age",
               .help = "The time from publishing a snapshot to presenting a frame that shows it.",
               .of_frame = member_of<&FrameSample::snapshot_age>,
               .sandbox_only = true},
    TimingInfo{.key = "animation_error",
               .label = "Animation error",
               .help = "How far the time shown moved from the time that passed between two frames.",
               .of_frame = member_of<&FrameSample::animation_error>},
    TimingInfo{
        .key = "input_latency",
        .label = "Input latency",
        .help = "The time from reading input to showing the first step that could act on it.",
        .of_frame = member_of<&FrameSample::input_latency>},
    TimingInfo{.key = "frame_lateness",
               .label = "Frame wake-up",
               .help = "How late the main thread woke after sleeping until its next frame.",
               .of_frame = member_of<&FrameSample::lateness>,
               .sandbox_only = true},
    TimingInfo{.key = "step_lateness",
               .label = "Step wake-up",
               .help = "How late the simulator woke after sleeping until its next step.",
               .of_step = member_of<&StepTiming::lateness>},
    TimingInfo{
        .key = "frame_wait",
        .label = "Frame wait",
        .help = "How long the main thread waited for the hand-off, the game thread or the workers.",
        .of_frame = [](const FrameSample& f) { return value_if(f.timed, f.wait); }},
    TimingInfo{.key = "step_wait",
               .label = "Step wait",
               .help = "How long the hand-off held up a step.",
               .of_step = member_of<&StepTiming::wait>,
               .sandbox_only = true},
    TimingInfo{.key = "tick",
               .label = "Tick time",
               .help = "The part of a step that goes on tick functions and their scheduling.",
               .sandbox_only = true},
    TimingInfo{
        .key = "terrain_owner",
        .label = "Foam in the step",
        .help = "Foam work on the world's thread, colliders included, in steps that have any.",
        .sandbox_only = true},
    TimingInfo{.key = "terrain_job",
               .label = "Foam job",
               .help = "How long a batch of foam edits takes, wherever it runs.",
               .sandbox_only = true},
    TimingInfo{
        .key = "edit_delay",
        .label = "Edit delay",
        .help =
            "The time from the world getting a stroke or a burst to the first frame that shows it.",
        .sandbox_only = true},
    TimingInfo{.key = "picture_lag",
               .label = "Picture lag",
               .help = "The time from the moment that a picture depicts to showing it.",
               .of_frame = member_of<&FrameSample::picture_lag>},
    TimingInfo{.key = "submit",
               .label = "Submission",
               .help = "The time from fetching a snapshot to submitting its frame.",
               .of_frame =
                   [](const FrameSample& f) {
                     return value_if(true, f.route.submitted - f.route.fetched);
                   },
               .sandbox_only = true},
    TimingInfo{.key = "gpu_wait",
               .label = "GPU wait",
               .help = "How long a submitted frame waits for the emulated GPU.",
               .of_frame =
                   [](const FrameSample& f) {
                     return value_if(f.emulated_display, f.route.gpu_began - f.route.submitted);
                   },
               .sandbox_only = true},
    TimingInfo{.key = "gpu",
               .label = "GPU time",
               .help = "How long the emulated GPU works on a frame.",
               .of_frame =
                   [](const FrameSample& f) {
                     return value_if(f.emulated_display, f.route.gpu_ended - f.route.gpu_began);
                   },
               .sandbox_only = true},
    TimingInfo{.key = "display_wait",
               .label = "Display wait",
               .help = "How long a finished frame waits to be shown.",
               .of_frame =
                   [](const FrameSample& f) {
                     return value_if(f.emulated_display && !f.discarded,
                                     f.shown() - f.route.gpu_ended);
                   },
               .sandbox_only = true},
    TimingInfo{
        .key = "latency_step_wait",
        .label = "Latency: step wait",
        .help = "The input waits for the step that the screen will show.",
        .of_frame = [](const FrameSample& f) { return latency_plus(f, -f.latency_parts.sum()); },
        .sandbox_only = true},
    TimingInfo{.key = "latency_processor",
               .label = "Latency: processor",
               .help = "The processor works on that step and on the frame that shows it.",
               .of_frame = latency_part<&LatencyParts::processor>,
               .sandbox_only = true},
    TimingInfo{.key = "latency_queue",
               .label = "Latency: queue",
               .help = "Finished work waits for the main thread to draw it, or for the GPU.",
               .of_frame = latency_part<&LatencyParts::queue>,
               .sandbox_only = true},
    TimingInfo{.key = "latency_gpu",
               .label = "Latency: GPU",
               .help = "The emulated GPU works on the frame.",
               .of_frame = latency_part<&LatencyParts::gpu>,
               .sandbox_only = true},
    TimingInfo{
        .key = "latency_display",
        .label = "Latency: display",
        .help = "The finished frame waits for the emulated display, or for the real present.",
        .of_frame = latency_part<&LatencyParts::display>,
        .sandbox_only = true},
    // These two give the mean over the presses that one frame reads.
    TimingInfo{.key = "press_latency",
               .label = "Press latency",
               .help = "The time from a press at a random moment to showing its effect.",
               .of_frame = [](const FrameSample& f) { return latency_plus(f, f.input_gap / 2); }},
    TimingInfo{.key = "latency_read_wait",
               .label = "Latency: read wait",
               .help = "The press waits for the next frame to read the input.",
               .of_frame =
                   [](const FrameSample& f) {
                     return value_if(f.input_latency.has_value(), f.input_gap / 2);
                   }},
};

/// One T for each timing.
template <class T>
struct PerTiming : std::array<T, timings.size()> {
  using std::array<T, timings.size()>::operator[];
  const T& operator[](Timing timing) const { return (*this)[index_of(timing)]; }
  T& operator[](Timing timing) { return (*this)[index_of(timing)]; }

  /// Calls `add` on the T of each timing that the sample has.
  void add(const FrameSample& sample) { add(sample, &TimingInfo::of_frame); }
  void add(const StepTiming& sample) { add(sample, &TimingInfo::of_step); }
  /// The same, with the latency of every reading that the frame answers, and not only the newest.
  void add(FrameSample sample, std::span<const InputLatency> answered) {
    sample.input_latency.reset();
    add(sample);
    for (const InputLatency& reading : answered) {
      sample.input_latency = reading.latency;
      (*this)[Timing::input_latency].add(reading.latency);
      for (const Timing part : latency_part_timings)
        (*this)[part].add(timings[index_of(part)].of_frame(sample).value_or(Duration()));
      (*this)[Timing::press_latency].add_range(reading.latency, reading.gap);
      (*this)[Timing::latency_read_wait].add_range({}, reading.gap);
    }
  }

 private:
  template <class Sample, class Reader>
  void add(const Sample& sample, Reader reader) {
    for (std::size_t i = 0; i < timings.size(); ++i) {
      if (timings[i].*reader == nullptr) continue;
      if (const auto value = (timings[i].*reader)(sample)) (*this)[i].add(*value);
    }
  }
};

/// The wait to be read, and then the parts of `latency_part_timings`.
using PressParts = std::array<double, 1 + latency_part_timings.size()>;

/// What the samples of a stretch of time add up to. Small enough to copy about.
struct Figures {
  PerTiming<Spread> timings{};
  Histogram frame_histogram;
  Histogram step_histogram;
  double main_fps = 0;
  double sim_fps = 0;
  double realtime_factor = 0;  ///< while running
  double low_1_fps = 0;
  double low_01_fps = 0;
  double stutter_share = 0;
  double main_cpu_s = 0;
  double sim_cpu_s = 0;
  std::int64_t repeated_frames = 0;
  std::int64_t skipped_snapshots = 0;
  std::int64_t backward_frames = 0;
  double shown_fps = 0;  ///< of the frames that reach the screen
  double shown_low_1_fps = 0;
  std::int64_t discarded_frames = 0;
  std::int64_t torn_frames = 0;
  std::int64_t missed_deadlines = 0;
  double judder_ms = 0;
  PressParts press_parts_ms{};  ///< means over presses, which add up to the press latency
};

struct FrameCount {
  std::string_view key;     ///< of the total
  std::string_view column;  ///< of one frame's share, in a file of frames
  std::string_view label;
  std::int64_t Figures::* total;
  int (*of_frame)(const FrameSample&);
};

template <auto Member>
constexpr int count_in(const FrameSample& frame) {
  return static_cast<int>(frame.*Member);
}

inline constexpr std::array frame_counts{
    FrameCount{"repeated_frames", "repeated", "Repeated frames", &Figures::repeated_frames,
               count_in<&FrameSample::repeated>},
    FrameCount{"skipped_snapshots", "skipped", "Skipped snapshots", &Figures::skipped_snapshots,
               count_in<&FrameSample::skipped>},
    FrameCount{"backward_frames", "backward", "Backward frames", &Figures::backward_frames,
               count_in<&FrameSample::backward>},
    FrameCount{"discarded_frames", "discarded", "Discarded frames", &Figures::discarded_frames,
               count_in<&FrameSample::discarded>},
    FrameCount{"torn_frames", "torn", "Torn frames", &Figures::torn_frames,
               count_in<&FrameSample::torn>},
    FrameCount{"missed_deadlines", "missed_deadline", "Missed deadlines",
               &Figures::missed_deadlines, count_in<&FrameSample::missed_deadline>},
};

}  // namespace looplab
