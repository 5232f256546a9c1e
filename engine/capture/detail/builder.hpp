// Sorts a capture's rows by swap chain, and at the end makes a Capture of one of them.
#pragma once

#include <map>

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/fields.hpp"
#include "engine/capture/detail/frame_figures.hpp"
#include "engine/capture/detail/input.hpp"

namespace looplab::detail {

/// The fields that are text.
using RowNames = std::array<std::string, index_of(Field::frame_time)>;

class CaptureBuilder {
 public:
  CaptureBuilder(const CaptureInput& input, std::string_view tool);

  void add(std::int64_t line, const RowNames& names, const RowValues& values);
  /// For a file that names its process apart from the rows.
  void name_only_process(std::string_view name);
  Capture finish(std::string_view process, std::int64_t cut_line);

  [[noreturn]] void refuse_frames(std::int64_t line) const;

 private:
  struct Chain {
    SwapChain about;
    std::deque<CapturedFrame> frames;
    Duration length{};
    double last_in_present_ms = no_value;
    bool has_processor_times = false;
    Tally shown_intervals;
    std::int64_t dropped = 0;
    bool knows_shown = false;
    bool marks_dropped = false;
    std::int64_t untimed_rows = 0;
    std::int64_t first_untimed_line = 0;
    std::vector<Time> elapsed;
  };

  Chain& chain_of(std::int64_t line, const RowNames& names);
  double frame_time_ms(const RowValues& values);
  static void note_showing(Chain& chain, const RowValues& values);
  std::vector<Chain*> chains_by_size();
  Chain& choose(const std::vector<Chain*>& chains, std::string_view process) const;

  const CaptureInput& input_;
  std::string_view tool_;
  std::map<std::array<std::string, 3>, Chain> chains_;
  std::pair<const std::array<std::string, 3>, Chain>* latest_ = nullptr;
  std::int64_t rows_ = 0;
  std::int64_t warmup_rows_ = 0;
  std::optional<double> ms_per_unit_;
  std::optional<OwnFigures> own_;
};

/// The two kinds of capture file. Each passes its rows to a CaptureBuilder.
Capture read_csv_capture(CaptureInput& input, std::string_view process);
Capture read_json_capture(CaptureInput& input, std::string_view process);

}  // namespace looplab::detail
