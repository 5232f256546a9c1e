// Everything but snapshots that crosses between the main thread and whoever steps.
#pragma once

#include <atomic>
#include <exception>
#include <string>

#include "engine/metrics/samples.hpp"
#include "engine/recording/recording.hpp"
#include "engine/sim/quantity.hpp"
#include "engine/sync/mailbox.hpp"
#include "engine/sync/reliable_queue.hpp"
#include "engine/sync/sample_ring.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

struct SetPaused {
  bool paused = false;
};

/// One step of 1/hz, while paused.
struct StepOnce {};

/// What to read after each step. It changes nothing in the world, so it is no command.
struct WatchQuantities {
  std::uint32_t request = 0;
  std::vector<Quantity> quantities;
};

using Message = std::variant<Command, SetPaused, StepOnce>;

/// Only the newest of several pointer positions or settings in a row matters.
inline bool supersedes(const Message& newer, const Message& older) {
  const auto* a = std::get_if<Command>(&newer);
  const auto* b = std::get_if<Command>(&older);
  if (a == nullptr || b == nullptr || a->index() != b->index()) return false;
  return std::holds_alternative<Drag>(*a) || std::holds_alternative<Configure>(*a);
}

/// A stroke or a burst that is now part of the world.
struct AdoptedEdit {
  Time requested{};
  std::int64_t snapshot = 0;  ///< the first that shows it
};

struct Channels {
  static constexpr std::size_t most_messages = 256;
  static constexpr std::size_t most_steps = 4096;   ///< between two frames
  static constexpr std::size_t usual_events = 256;  ///< between two frames; more are not lost

  explicit Channels(Clock& clock) : messages(clock, most_messages, supersedes) {}

  // From the main thread.
  Mailbox<Message> messages;
  std::atomic<Time> input_read{Time::min()};  ///< set once the messages from that input are posted
  ReliableQueue<WatchQuantities> watches;
  // For a delta filter; set with `input_read`.
  std::atomic<double> refresh_hz = 0;           ///< 0 if frames wait for no display
  std::atomic<Duration> shown_interval{never};  ///< `never` until two frames have been shown

  // To the main thread.
  SampleRing<StepSample> steps{most_steps};
  SampleRing<Span> step_spans{16 * most_steps};
  SampleRing<Span> frame_spans{4 * static_cast<std::size_t>(most_cores)};  ///< from itself
  ReliableQueue<Escape> escapes{usual_events};
  ReliableQueue<Recorded> recorded{usual_events};
  ReliableQueue<AdoptedEdit> adopted_edits{usual_events};
  ReliableQueue<std::exception_ptr> failures;
  ReliableQueue<std::string> breakdowns;  ///< the world has paused itself, for this reason
  // Of the world's steps, without their artificial load.
  std::atomic<Time> step_began{never};          ///< `never` between two
  std::atomic<Duration> last_step_took{never};  ///< `never` until the scene has been stepped
  std::atomic<bool> step_limit_reached = false;

  // From the main thread, for a simulator that is too busy to read its messages.
  std::atomic<int> load_cuts = 0;          ///< raised to cut the artificial load of a step short
  std::atomic<bool> logic_is_cut = false;  ///< that of this frame, on other threads
  std::atomic<bool> quitting = false;      ///< so a long load of a scene may be given up
};

}  // namespace looplab
