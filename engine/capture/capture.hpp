// A game's frame times, from a tool's file or a plain log, and what they show. A plain value once
// it is read. docs/captures.md describes the formats.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/capture/findings.hpp"
#include "engine/meter/statistics.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

struct CaptureLimits {
  static constexpr std::int64_t csv_mib = 4096;
  static constexpr std::int64_t json_mib = 256;
  static constexpr std::size_t line_kib = 1024;  ///< also of all the lines above the header
  static constexpr std::int64_t frames = 20'000'000;
  static constexpr std::size_t swap_chains = 10'000;
  static constexpr double longest_frame_s = 86'400;
  static constexpr double longest_capture_s = 100 * longest_frame_s;
};

/// One that the game rendered. It is small, as millions are kept. What the file does not say is
/// NaN.
struct CapturedFrame {
  static constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

  Duration interval{};
  float processor_ms = unknown;
  float gpu_ms = unknown;
  float animation_error_ms = unknown;
  float gpu_load = unknown;  ///< from 0 to 1
};

/// What only a game itself can log of a frame.
struct FrameDetail {
  float serial_ms = CapturedFrame::unknown;  ///< see FrameCost
  float render_ms = CapturedFrame::unknown;
  float game_ms = CapturedFrame::unknown;    ///< how far the picture moved on,
  float passed_ms = CapturedFrame::unknown;  ///< while this much real time passed
  float steps = CapturedFrame::unknown;
};

/// One change of the picture on the screen.
struct ShownFrame {
  float interval_ms = 0;
  std::uint32_t frame = 0;  ///< the index of the rendered frame that it came with
};

/// Each latency that a tool can log ends on the screen. They start here, earliest first.
enum class LatencyStart : std::size_t { computer, input, frame, present };
inline constexpr std::size_t latency_starts = 4;

struct LoggedLatency {
  std::string column;
  Tally values;
};

/// What most rows say of how they were presented.
struct Presenting {
  std::optional<bool> vsync;
  bool composed = false;
  bool may_tear = false;
};

/// How a plain log's column was understood.
struct LoggedTime {
  std::string column;  ///< empty for bare numbers
  std::string_view unit;
  double ms_per_unit = 1;
  bool is_clock = false;  ///< time stamps, and not lengths
  bool is_guessed = false;
};

/// One series of presents. A file may have several, and some tools name none.
struct SwapChain {
  std::string process;
  std::string process_id;
  std::string address;
  std::int64_t frames = 0;

  /// "game.exe (process 4312, swap chain 0x1F00)", as far as those are known.
  std::string title() const;
  /// What `CaptureRequest::process` must be to choose exactly this one.
  std::string selector() const { return process + ':' + process_id + ':' + address; }
};

struct Capture {
  std::filesystem::path path;
  std::string_view tool;
  std::string_view basis = "measured";  ///< Looplab's own files say theirs
  SwapChain chosen;
  std::vector<SwapChain> others;  ///< those with the most frames first

  FrameChoice choice;

  std::deque<CapturedFrame> frames;
  std::deque<FrameDetail> details;  ///< one for each frame, or none
  /// Empty if the file does not say when frames were shown, or each was shown as it was presented.
  std::deque<ShownFrame> shown;
  /// Empty unless the rows are samples, each of the latest frame: then when each was taken.
  std::vector<Time> sampled_at;
  Time start{};  ///< of the first frame that was chosen, from that of the first in the file
  Duration length{};
  /// A timing that the file does not have has a count of 0. See `known_figures` for the rest.
  Figures figures;
  bool is_own = false;       ///< written by `--frames-csv`
  bool is_log = false;       ///< written by a FrameMeter, or by the game's own code
  bool knows_shown = false;  ///< which frames reached the screen
  bool processor_is_derived = false;
  /// Of the frames with both times, those that took the GPU longer than the processor.
  std::optional<double> gpu_bound_share;
  std::optional<double> gpu_load;                ///< the mean
  std::optional<std::int64_t> generated_frames;  ///< if the file marks any
  std::array<LoggedLatency, latency_starts> latencies;
  Presenting presenting;
  bool has_render_thread = false;    ///< so its `render_ms` runs beside `processor_ms`
  std::optional<Settings> own_loop;  ///< if one of Looplab's files names the same in every row
  std::vector<Finding> findings;     ///< the faults first
  std::vector<Text> next_steps;      ///< what to log, or to leave out, to learn more
  // Only a log can have these.
  std::optional<LoggedTime> logged_time;
  std::optional<double> judder_ms;
  std::optional<double> steps_per_s;
  std::optional<double> realtime_factor;

  int runs = 1;                   ///< CapFrameX can keep several, which are joined
  std::int64_t cut_line = 0;      ///< of a last row that was cut short and left out
  std::int64_t untimed_rows = 0;  ///< left out, as they have no frame time
  std::int64_t first_untimed_line = 0;
  std::int64_t odd_cells = 0;  ///< that count as unknown
  std::int64_t first_odd_line = 0;
  std::string first_odd_column;
  bool uptime_was_left_out = false;
  bool process_was_ignored = false;  ///< one was asked for, but the file names none
  bool has_mended_name = false;      ///< bytes of one were not UTF-8
  bool may_be_sampled = false;       ///< a log from MangoHud without its elapsed time
  std::int64_t warmup_rows = 0;      ///< left out, as the run's own summary did

  bool is_sampled() const { return !sampled_at.empty(); }
  bool has(Timing timing) const { return figures.timings[timing].count > 0; }
  const Tally& latency(LatencyStart from) const {
    return latencies.at(static_cast<std::size_t>(from)).values;
  }
  std::string name() const { return path.filename().string(); }
};

struct CaptureRequest {
  FrameChoice frames;
  /// Is told the share of the file that has been read. If it returns false, `interrupted` is
  /// thrown.
  std::function<bool(double)> go_on;
};

/// Throws `bad_file`, naming the line and the cause, or `bad_value` if there is no such process
/// or part.
Capture read_capture(const std::filesystem::path& path, const CaptureRequest& request = {});
/// The same for a file's bytes. `path` is only for messages.
Capture parse_capture(std::string bytes, const std::filesystem::path& path,
                      const CaptureRequest& request = {});

/// By its name or its first bytes, and so not for a pipe. It may still be invalid.
bool looks_like_capture(const std::filesystem::path& path);

}  // namespace looplab
