#include "app/ui/graph/graph_data.hpp"

#include <algorithm>

#include "app/ui/kit/engine_labels.hpp"
#include "engine/meter/csv_line.hpp"
#include "engine/metrics/summary.hpp"

namespace looplab {
namespace {

Text loop_of(const Settings& settings) {
  return Text("{}, {}", about(settings.engine).name, loop_in_words(settings));
}

/// Enough for the seven digits of a float, however small it is.
int decimals_for(double value) {
  if (!std::isnormal(value)) return 6;
  return std::clamp(6 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 6, 20);
}

/// "body_3_speed_m_s".
std::string column_of(const Quantity& quantity) {
  std::string name =
      fmt::format("{}_{}", subject_name(quantity.subject).english(), quantity.about().key);
  for (char& c : name) c = c == ' ' ? '_' : static_cast<char>(std::tolower(c));
  return name;
}

}  // namespace

Text subject_name(const Subject& subject) {
  if (subject.kind == Subject::Kind::body) return Text("Body {}", subject.id);
  if (subject.kind == Subject::Kind::joint) return Text("Joint {}", subject.id);
  if (subject.kind == Subject::Kind::loose_body) return Text("Crowd {}", subject.loose.index + 1);
  return Text("World");
}

Text Trace::loop() const { return mixed ? Text("several loops or engines") : loop_of(settings); }

bool GraphData::add(const Quantity& quantity) {
  if (quantities_.size() == QuantityReadings::most || std::ranges::count(quantities_, quantity) > 0)
    return false;
  quantities_.push_back(quantity);
  request_.reset();
  return true;
}

void GraphData::remove(std::size_t index) {
  const auto at = static_cast<std::ptrdiff_t>(index);
  quantities_.erase(quantities_.begin() + at);
  request_.reset();
  ++edition_;
  if (quantities_.empty()) clear();
  for (Trace& trace : traces_) {
    for (Trace::Values& row : trace.rows) {
      std::shift_left(row.begin() + Trace::first_quantity + at, row.end(), 1);
      row.back() = no_value;
    }
  }
}

void GraphData::keep() {
  if (!can_keep()) return;
  Trace copy = traces_[0];
  copy.number = ++kept_so_far_;
  traces_.push_back(std::move(copy));
  ++edition_;
}

void GraphData::forget(std::size_t trace) {
  if (trace > 0) traces_.erase(traces_.begin() + static_cast<std::ptrdiff_t>(trace));
  ++edition_;
}

void GraphData::mark_saved() {
  saved_up_to_ = kept_so_far_;
  ++edition_;
}

void GraphData::start_again() {
  request_.reset();
  traces_[0] = {};
  has_settings_ = has_new_rows_ = false;
}

void GraphData::clear() {
  quantities_.clear();
  traces_.resize(1);
  kept_so_far_ = saved_up_to_ = 0;
  ++edition_;
  start_again();
}

// A frame follows the steps that it shows, and knows the settings that they had.
void GraphData::on_frame(const FrameSample& /*frame*/, const Settings& settings) {
  Trace& running = traces_[0];
  if (!std::exchange(has_new_rows_, false)) return;
  if (std::exchange(has_settings_, true) && settings != running.settings) {
    running.mixed = running.mixed || basis_of(settings) != basis_of(running.settings) ||
                    loop_of(settings).english() != loop_of(running.settings).english();
  }
  running.settings = settings;
}

void GraphData::on_step(const StepSample& step) {
  const QuantityReadings& readings = step.quantities;
  Trace& running = traces_[0];
  if (std::exchange(epoch_, readings.epoch) != readings.epoch) {
    running.rows.clear();
    running.mixed = has_settings_ = false;
    real_time_ = {};
  }
  real_time_ += step.interval ? Seconds(*step.interval) : step.length;
  if (quantities_.empty() || readings.request != request_) return;

  if (running.rows.size() == Trace::most_rows) running.rows.pop_front();
  Trace::Values& row =
      running.rows.emplace_back(Trace::Values{readings.age.count(), real_time_.count()});
  for (std::size_t i = 0; i < readings.values.size(); ++i) {
    const bool known = i < quantities_.size() && std::isfinite(readings.values[i]);
    row[Trace::first_quantity + i] = known ? readings.values[i] : no_value;
  }
  has_new_rows_ = true;
}

std::string GraphData::csv() const {
  std::vector<std::string> columns;
  std::ranges::transform(quantities_, std::back_inserter(columns), column_of);
  std::string text;
  const auto write = [&](CsvLine::Part part, const Trace& trace, std::string_view loop,
                         const Trace::Values& row) {
    CsvLine line(text, part);
    line.text("trace", trace.number == 0 ? "running" : fmt::format("kept {}", trace.number));
    line.text("loop", loop);
    line.text("basis", basis_of(trace.settings));
    line.number("time_s", row[Trace::time], 6);
    line.number("real_time_s", row[Trace::real_time], 6);
    for (std::size_t i = 0; i < columns.size(); ++i)
      line.number({columns[i]}, row[Trace::first_quantity + i],
                  decimals_for(row[Trace::first_quantity + i]));
    line.end();
  };
  write(CsvLine::Part::header, {}, {}, {});
  for (const Trace& trace : traces_) {
    const Text loop = trace.loop();
    for (const Trace::Values& row : trace.rows)
      write(CsvLine::Part::values, trace, loop.english(), row);
  }
  return text;
}

}  // namespace looplab
