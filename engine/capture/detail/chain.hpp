// The rows of one swap chain, as they come. It keeps a few numbers of each.
#pragma once

#include <cmath>

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/fields.hpp"

namespace looplab::detail {

/// Tools say in up to three ways that a frame was never shown. Which of them a file really fills in
/// is known only at its end.
class DiscardCount {
 public:
  /// Whether the row's frame was shown, as far as can be told yet.
  bool add(const RowValues& values, bool has_latency_column);
  /// None if no row says.
  std::optional<std::int64_t> total() const;

 private:
  struct Sign {
    bool is_used = false;
    std::int64_t discarded = 0;
  };

  Sign latency_;
  Sign flag_;
  Sign interval_;
};

class Chain {
 public:
  /// The frame time with that of any generated frames before it, which took presents of their own.
  /// None for a generated frame.
  std::optional<double> rendered_ms(const RowValues& values, double frame_ms);
  /// Moves on to the next row, and says whether it is in the chosen part.
  bool advance(const RowValues& values, Duration interval, const FrameChoice& choice);
  /// Whether a generated frame that comes now is in it.
  bool is_within(const FrameChoice& choice) const {
    return clock_ >= choice.from && clock_ < choice.to;
  }
  Time clock() const { return clock_; }
  Duration length() const { return length_; }  ///< of the frames that it keeps

  // Each row in the chosen part goes to these, and a generated one only to the first two.
  void note_odd_cells(std::int64_t line, const RowValues& values);
  bool add_showing(const RowValues& values, bool has_latency_column);
  CapturedFrame& add_frame(const RowValues& values, Duration interval, bool was_shown);
  void note_untimed(std::int64_t line);

  /// Moves all that it has into `capture`.
  void fill(Capture& capture, const PerField<std::string>& columns);

  SwapChain about;
  std::deque<FrameDetail> details;
  std::deque<ShownFrame> shown;

 private:
  struct Votes {
    void add(double value) {
      said += std::isnan(value) || value < 0 ? 0 : 1;
      yes += value > 0 ? 1 : 0;
    }
    std::optional<bool> majority() const {
      return said > 0 ? std::optional(2 * yes > said) : std::nullopt;
    }

    std::int64_t said = 0;
    std::int64_t yes = 0;
  };

  std::deque<CapturedFrame> frames_;
  Duration length_{};
  Time start_{};
  Time clock_{};  ///< the end of the last row
  Time row_began_{};
  double last_in_present_ms_ = no_value;
  bool has_processor_times_ = false;

  std::vector<Time> elapsed_;  ///< on `clock_`, if the rows have a time of their own
  double last_elapsed_ns_ = no_value;
  Duration last_gap_{};

  double last_row_ms_ = no_value;
  double generated_ms_ = 0;
  double last_generated_ms_ = 0;  ///< the part of that which the next row may repeat
  std::int64_t generated_ = 0;

  DiscardCount discards_;
  std::array<Tally, latency_starts> latencies_;
  Votes vsync_;
  Votes composed_;
  Votes may_tear_;

  std::int64_t untimed_rows_ = 0;
  std::int64_t first_untimed_line_ = 0;
  std::int64_t odd_cells_ = 0;
  std::int64_t first_odd_line_ = 0;
  std::size_t first_odd_field_ = 0;
};

}  // namespace looplab::detail
