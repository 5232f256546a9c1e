// read_afterburner_log. Each row starts with a number for its kind, and the time. A row of kind 2
// names the columns, and one of kind 80 is a sample of them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/capture/detail/builder.hpp"
#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/csv_row.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

class AfterburnerReader {
 public:
  AfterburnerReader(CaptureInput& input, const FrameChoice& choice)
      : input_(input), row_(separator_of(input)), builder_(input, afterburner_tool, choice) {
    builder_.name_column(Field::gpu_load, "GPU usage");
    builder_.name_column(Field::elapsed_ns, "the time");
  }

  Capture read() {
    constexpr double names_kind = 2;
    constexpr double sample_kind = 80;
    std::int64_t cut_line = 0;
    while (const std::optional<std::string_view> line = input_.next_line()) {
      row_.read_alone(*line);
      const std::optional<double> kind = CellNumbers().read(row_[0]);
      if (kind == names_kind) read_names();
      if (kind != sample_kind) continue;
      if (!input_.line_was_ended() && row_.size() < width_) {
        cut_line = input_.line_number();
      } else {
        read_sample();
      }
    }
    return builder_.finish(cut_line);
  }

 private:
  static char separator_of(const CaptureInput& input) {
    LineSplitter splitter;
    for (const std::string_view line : first_lines(input.peek(), true)) {
      if (starts_like_afterburner(line)) splitter.split(line);
    }
    return splitter.separator();
  }

  // Each start of the log writes them again, and the time in between does not count.
  void read_names() {
    rate_column_ = load_column_ = 0;
    width_ = row_.filled();
    last_time_.reset();
    for (std::size_t i = width_; i-- > 2;) {
      const std::string name = plain_name(row_[i]);
      if (name == "framerate") rate_column_ = i;
      if (name == "gpuusage") load_column_ = i;
    }
    if (rate_column_ == 0) {
      input_.fail(input_.line_number(),
                  "this log has no Framerate; tick it in Afterburner's Monitoring settings");
    }
  }

  // Its Frametime is the longest frame since the sample before, so the rate is read instead.
  void read_sample() {
    const std::int64_t line = input_.line_number();
    if (rate_column_ == 0) input_.fail(line, "this sample comes before the names of the columns");
    const std::optional<double> time = time_of_day(row_[1]);
    if (time) {
      const double passed = last_time_       ? seconds_between(*last_time_, *time)
                            : elapsed_s_ > 0 ? 1
                                             : 0;
      elapsed_s_ += std::max(passed, 0.0);
      last_time_ = time;
    }
    const std::string_view cell = row_[rate_column_];
    const std::optional<double> fps = rates_.read(cell);
    if (!fps)
      input_.fail(line, "Framerate: " + in_quotes(cell) + ' ' + std::string(rates_.problem()));
    if (*fps < 0) input_.fail(line, "Framerate: " + in_quotes(cell) + " is negative");

    RowValues values;
    constexpr double least_fps = 0.001;  // it logs 0 while no game runs
    if (*fps >= least_fps) values[Field::frame_time] = 1000 / *fps;
    values.set(Field::elapsed_ns, elapsed_s_ * 1e9, !time);
    if (load_column_ > 0) {
      const std::optional<double> load = loads_.read(row_[load_column_]);
      values.set(Field::gpu_load, load.value_or(no_value),
                 !load || !why_impossible(Field::gpu_load, *load).empty());
    }
    builder_.add(line, {}, values);
  }

  CaptureInput& input_;
  CsvRow row_;
  CaptureBuilder builder_;
  CellNumbers rates_;
  CellNumbers loads_;
  std::size_t width_ = 0;
  std::size_t rate_column_ = 0;  ///< 0 for none
  std::size_t load_column_ = 0;
  std::optional<double> last_time_;
  double elapsed_s_ = 0;
};

}  // namespace

bool starts_like_afterburner(std::string_view text) {
  return tidy(text.substr(0, 1024)).find("hardware monitoring log") != std::string::npos;
}

Capture read_afterburner_log(CaptureInput& input, const FrameChoice& choice) {
  input.limit_to(CaptureLimits::csv_mib, "a capture");
  return AfterburnerReader(input, choice).read();
}

}  // namespace looplab::detail
