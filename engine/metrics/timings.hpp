// Every duration whose distribution is kept. The summary, the CSV files and the window all follow
// this table, so a new one needs a field in its sample and a line at its end.
#pragma once

#include <array>
#include <string_view>

#include "engine/metrics/input_latencies.hpp"
#include "engine/metrics/samples.hpp"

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
  using Value = std::optional<Duration>;

  std::string_view key;  ///< written with "_ms" after it
  std::string_view label;
  std::string_view help;
  // One of these three is set.
  Value (*of_frame)(const FrameSample&) = nullptr;
  Value (*of_step)(const StepSample&) = nullptr;
  Value (*of_edit)(const EditSample&) = nullptr;
  int column_set = 1;  ///< `last_column_set` for a new one, so that no CSV column moves
};

template <auto Member, class Sample>
constexpr TimingInfo::Value member_of(const Sample& sample) {
  return sample.*Member;
}

template <Time Route::* From, Time Route::* To>
constexpr TimingInfo::Value emulated_leg(const FrameSample& frame) {
  return frame.emulated_display ? std::optional(frame.route.*To - frame.route.*From) : std::nullopt;
}

template <Duration LatencyParts::* Part>
constexpr TimingInfo::Value latency_part(const FrameSample& frame) {
  return frame.input_latency ? std::optional(frame.latency_parts.*Part) : std::nullopt;
}

inline constexpr std::array timings{
    TimingInfo{"frame", "Frame time", "The time from one present to the next.",
               member_of<&FrameSample::interval>},
    TimingInfo{"frame_work", "Frame work", "The part of a frame that is not spent waiting.",
               member_of<&FrameSample::work>},
    TimingInfo{"step", "Step time", "How long a physics step takes, with its load and snapshot.",
               nullptr, [](const StepSample& s) { return TimingInfo::Value(s.took()); }},
    TimingInfo{"snapshot_age", "Snapshot age",
               "The time from publishing a snapshot to presenting a frame that shows it.",
               member_of<&FrameSample::snapshot_age>},
    TimingInfo{"animation_error", "Animation error",
               "How far the time shown moved from the time that passed between two frames.",
               member_of<&FrameSample::animation_error>},
    TimingInfo{"input_latency", "Input latency",
               "The time from reading input to showing the first step that could act on it.",
               member_of<&FrameSample::input_latency>},
    TimingInfo{"frame_lateness", "Frame wake-up",
               "How late the main thread woke after sleeping until its next frame.",
               member_of<&FrameSample::lateness>},
    TimingInfo{"step_lateness", "Step wake-up",
               "How late the simulator woke after sleeping until its next step.", nullptr,
               member_of<&StepSample::lateness>},
    TimingInfo{"frame_wait", "Frame wait",
               "How long the main thread waited for the hand-off, the game thread or the workers.",
               member_of<&FrameSample::wait>},
    TimingInfo{"step_wait", "Step wait", "How long the hand-off held up a step.", nullptr,
               member_of<&StepSample::wait>},
    TimingInfo{"tick", "Tick time",
               "The part of a step that goes on tick functions and their scheduling.", nullptr,
               member_of<&StepSample::ticks>},
    TimingInfo{"terrain_owner", "Foam in the step",
               "Foam work on the world's thread, colliders included, in steps that have any.",
               nullptr, member_of<&StepSample::terrain>, nullptr, 2},
    TimingInfo{
        "terrain_job", "Foam job", "How long a batch of foam edits takes, wherever it runs.",
        nullptr,
        [](const StepSample& s) { return s.job ? TimingInfo::Value(s.job->whole) : std::nullopt; },
        nullptr, 2},
    TimingInfo{
        "edit_delay", "Edit delay",
        "The time from the world getting a stroke or a burst to the first frame that shows it.",
        nullptr, nullptr, member_of<&EditSample::delay>, 2},
    TimingInfo{"picture_lag", "Picture lag",
               "The time from the moment that a picture depicts to showing it.",
               member_of<&FrameSample::picture_lag>, nullptr, nullptr, 3},
    TimingInfo{
        "submit", "Submission", "The time from fetching a snapshot to submitting its frame.",
        [](const FrameSample& f) { return TimingInfo::Value(f.route.submitted - f.route.fetched); },
        nullptr, nullptr, 3},
    TimingInfo{"gpu_wait", "GPU wait", "How long a submitted frame waits for the emulated GPU.",
               emulated_leg<&Route::submitted, &Route::gpu_began>, nullptr, nullptr, 3},
    TimingInfo{"gpu", "GPU time", "How long the emulated GPU works on a frame.",
               emulated_leg<&Route::gpu_began, &Route::gpu_ended>, nullptr, nullptr, 3},
    TimingInfo{"display_wait", "Display wait", "How long a finished frame waits to be shown.",
               [](const FrameSample& f) {
                 return f.emulated_display && !f.discarded
                            ? TimingInfo::Value(f.shown() - f.route.gpu_ended)
                            : std::nullopt;
               },
               nullptr, nullptr, 3},
    TimingInfo{"latency_step_wait", "Latency: step wait",
               "The input waits for the step that the screen will show.",
               [](const FrameSample& f) {
                 return f.input_latency
                            ? TimingInfo::Value(*f.input_latency - f.latency_parts.sum())
                            : std::nullopt;
               },
               nullptr, nullptr, 3},
    TimingInfo{"latency_processor", "Latency: processor",
               "The processor works on that step and on the frame that shows it.",
               latency_part<&LatencyParts::processor>, nullptr, nullptr, 3},
    TimingInfo{"latency_queue", "Latency: queue",
               "Finished work waits for the main thread to draw it, or for the GPU.",
               latency_part<&LatencyParts::queue>, nullptr, nullptr, 3},
    TimingInfo{"latency_gpu", "Latency: GPU", "The emulated GPU works on the frame.",
               latency_part<&LatencyParts::gpu>, nullptr, nullptr, 3},
    TimingInfo{"latency_display", "Latency: display",
               "The finished frame waits for the emulated display, or for the real present.",
               latency_part<&LatencyParts::display>, nullptr, nullptr, 3},
    // These two give the mean over the presses that one frame reads.
    TimingInfo{"press_latency", "Press latency",
               "The time from a press at a random moment to showing its effect.",
               [](const FrameSample& f) {
                 return f.input_latency ? TimingInfo::Value(*f.input_latency + f.input_gap / 2)
                                        : std::nullopt;
               },
               nullptr, nullptr, 4},
    TimingInfo{"latency_read_wait", "Latency: read wait",
               "The press waits for the next frame to read the input.",
               [](const FrameSample& f) {
                 return f.input_latency ? TimingInfo::Value(f.input_gap / 2) : std::nullopt;
               },
               nullptr, nullptr, 4},
};

/// One T for each timing.
template <class T>
struct PerTiming : std::array<T, timings.size()> {
  using std::array<T, timings.size()>::operator[];
  const T& operator[](Timing timing) const { return (*this)[index_of(timing)]; }
  T& operator[](Timing timing) { return (*this)[index_of(timing)]; }

  /// Calls `add` on the T of each timing that the sample has.
  void add(const FrameSample& sample) { add(sample, &TimingInfo::of_frame); }
  void add(const StepSample& sample) { add(sample, &TimingInfo::of_step); }
  void add(const EditSample& sample) { add(sample, &TimingInfo::of_edit); }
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

}  // namespace looplab
