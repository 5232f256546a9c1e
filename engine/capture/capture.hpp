// A game's frame times, from a file that PresentMon, FrameView, CapFrameX, MangoHud or Looplab
// wrote. A plain value once it is read. docs/captures.md describes the formats.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/meter/statistics.hpp"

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

/// It is small, as millions are kept. What the file does not say is NaN.
struct CapturedFrame {
  static constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

  Duration interval{};
  float processor_ms = unknown;
  float gpu_ms = unknown;
  float animation_error_ms = unknown;
  // Parts of `processor_ms`, which only Looplab's own files have. See FrameCost.
  float serial_ms = unknown;
  float render_ms = unknown;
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

  std::deque<CapturedFrame> frames;
  /// Empty unless the rows are samples, each of the latest frame: then when each was taken.
  std::vector<Time> sampled_at;
  Duration length{};
  /// A timing that the file does not have has a count of 0. See `known_figures` for the rest.
  Figures figures;
  bool is_own = false;       ///< written by `--frames-csv`
  bool is_log = false;       ///< written by a FrameMeter, or with its names for the columns
  bool knows_shown = false;  ///< which frames reached the screen
  bool processor_is_derived = false;
  /// Of the frames with both times, those that took the GPU longer than the processor.
  std::optional<double> gpu_bound_share;
  // Only a log can have these.
  std::optional<double> judder_ms;
  std::optional<double> steps_per_s;
  std::optional<double> realtime_factor;

  int runs = 1;                   ///< CapFrameX can keep several, which are joined
  std::int64_t cut_line = 0;      ///< of a last row that was cut short and left out
  std::int64_t untimed_rows = 0;  ///< left out, as they have no frame time
  std::int64_t first_untimed_line = 0;
  bool process_was_ignored = false;  ///< one was asked for, but the file names none
  bool has_mended_name = false;      ///< bytes of one were not UTF-8
  bool may_be_sampled = false;       ///< a log from MangoHud without its elapsed time
  std::int64_t warmup_rows = 0;      ///< left out, as the run's own summary did

  bool is_sampled() const { return !sampled_at.empty(); }
  bool has(Timing timing) const { return figures.timings[timing].count > 0; }
  std::string name() const { return path.filename().string(); }
};

struct CaptureRequest {
  /// A process's name or id, or a swap chain's address. Of all that fit, the one with the most
  /// frames is taken.
  std::string process;
  /// Is told the share of the file that has been read. If it returns false, `interrupted` is
  /// thrown.
  std::function<bool(double)> go_on;
};

/// Throws `bad_file`, naming the line and the cause, or `bad_value` if there is no such process.
Capture read_capture(const std::filesystem::path& path, const CaptureRequest& request = {});
/// The same for a file's bytes. `path` is only for messages.
Capture parse_capture(std::string bytes, const std::filesystem::path& path,
                      const CaptureRequest& request = {});

/// By its name or its first bytes, and so not for a pipe. It may still be invalid.
bool looks_like_capture(const std::filesystem::path& path);

}  // namespace looplab
