// A CSV file with a row for each frame, as text. A row has the latency of its own frame's input, so
// it is held until a later frame answers that. One thread at a time.
#pragma once

#include "engine/meter/csv_line.hpp"
#include "engine/meter/metrics.hpp"

namespace looplab {

/// `More` has what else a row says. Its `describe(CsvLine&, const FrameSample&)` writes those
/// cells.
template <class More>
class FramesCsv {
 public:
  /// See ColumnOrder for `columns`.
  explicit FramesCsv(std::string_view columns)
      : order_(columns, [](CsvLine& line) { Row().describe(line); }) {
    constexpr std::size_t usual_rows = 64;
    held_.reserve(usual_rows);
  }

  const std::string& header() const { return order_.header(); }

  /// Appends to `out` the rows that are now complete.
  void add(const FrameSample& frame, const More& more, std::string& out) {
    held_.push_back({frame, more});
    held_.back().frame.input_latency.reset();
    for (const InputLatency& answer : inputs_.add(frame)) {
      write_rows_before(answer.frame, out);
      if (FrameSample& own = held_.at(written_).frame; own.frame == answer.frame) {
        own.input_latency = answer.latency;
        own.latency_parts = frame.latency_parts;
      }
    }
    write_rows_before(inputs_.first_waiting().value_or(frame.frame + 1), out);
    if (held_.size() - written_ > InputLatencies::most_waiting)
      write_rows_before(held_[written_].frame.frame + 1, out);
    if (2 * written_ >= held_.size())
      held_.erase(held_.begin(),
                  held_.begin() + static_cast<std::ptrdiff_t>(std::exchange(written_, 0)));
  }

  /// The rows that are still held, for a file that ends now.
  std::string tail() const {
    std::string rows;
    for (const Row& row : std::span(held_).subspan(written_)) write(row, rows);
    return rows;
  }

 private:
  struct Row {
    void describe(CsvLine& line) const {
      line.count("frame", frame.frame);
      line.number("time_s", to_seconds(frame.present), 6);
      for (const TimingInfo& timing : timings) {
        if (timing.of_frame != nullptr && !timing.sandbox_only)
          line.ms({timing.key, "_ms"}, timing.of_frame(frame));
      }
      more.describe(line, frame);
    }

    FrameSample frame;
    More more;
  };

  void write(const Row& row, std::string& out) const {
    order_.append(out, [&](CsvLine& line) { row.describe(line); });
  }

  void write_rows_before(std::int64_t frame, std::string& out) {
    for (; written_ < held_.size() && held_[written_].frame.frame < frame; ++written_)
      write(held_[written_], out);
  }

  ColumnOrder order_;
  InputLatencies inputs_;
  std::vector<Row> held_;
  std::size_t written_ = 0;  ///< of those; they are taken out in batches
};

}  // namespace looplab
