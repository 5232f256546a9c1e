// Sorts a capture's rows by swap chain, and at the end makes a Capture of one of them.
#pragma once

#include <map>

#include "engine/capture/detail/chain.hpp"
#include "engine/capture/detail/frame_figures.hpp"
#include "engine/capture/detail/input.hpp"

namespace looplab::detail {

class CaptureBuilder {
 public:
  CaptureBuilder(const CaptureInput& input, std::string_view tool, FrameChoice choice);

  /// Before any row has that field.
  void name_column(Field field, std::string_view name);
  void add(std::int64_t line, const RowNames& names, const RowValues& values);
  /// For a file that names its process apart from the rows.
  void name_only_process(std::string_view name);
  Capture finish(std::int64_t cut_line);

  [[noreturn]] void refuse_frames(std::int64_t line) const;

 private:
  Chain& chain_of(std::int64_t line, const RowNames& names);
  double frame_time_ms(const RowValues& values);
  std::vector<Chain*> chains_by_size();
  Chain& choose(const std::vector<Chain*>& chains) const;

  const CaptureInput& input_;
  std::string_view tool_;
  FrameChoice choice_;
  PerField<std::string> columns_;
  bool has_latency_column_ = false;
  std::map<std::array<std::string, 3>, Chain> chains_;
  std::pair<const std::array<std::string, 3>, Chain>* latest_ = nullptr;
  std::int64_t rows_ = 0;
  std::int64_t warmup_rows_ = 0;
  double frames_s_ = 0;  ///< the length of the longest chain, chosen or not
  std::optional<double> ms_per_unit_;
  std::optional<OwnFigures> own_;
};

/// The kinds of capture file. Each passes its rows to a CaptureBuilder.
Capture read_csv_capture(CaptureInput& input, const FrameChoice& choice);
Capture read_json_capture(CaptureInput& input, const FrameChoice& choice);
Capture read_afterburner_log(CaptureInput& input, const FrameChoice& choice);
bool starts_like_afterburner(std::string_view text);

}  // namespace looplab::detail
