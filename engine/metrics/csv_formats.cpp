#include "engine/metrics/csv_formats.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/metrics/csv_line.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

using enum CsvLine::Part;

std::optional<double> if_any(std::int64_t count, double value) {
  return count > 0 ? std::optional(value) : std::nullopt;
}

void describe_since_change(CsvLine& line, const Figures& figures) {
  for (const Timing timing : {Timing::frame, Timing::step}) {
    const std::string_view key = timings[static_cast<std::size_t>(timing)].key;
    const Spread& spread = figures.timings[timing];
    line.number({key, "_p50_ms"}, if_any(spread.count, spread.p50_ms), 4);
    line.number({key, "_p95_ms"}, if_any(spread.count, spread.p95_ms), 4);
    line.number({key, "_p99_ms"}, if_any(spread.count, spread.p99_ms), 4);
  }
  const std::int64_t frames = figures.timings[Timing::frame].count;
  line.number("low_1_fps", if_any(frames, figures.low_1_fps), 3);
  line.number("low_01_fps", if_any(frames, figures.low_01_fps), 3);
  line.number("stutter_share", if_any(frames, figures.stutter_share), 4);
  line.count("repeated_frames", figures.repeated_frames);
  line.count("skipped_snapshots", figures.skipped_snapshots);
  line.count("backward_frames", figures.backward_frames);
}

constexpr std::array<std::string_view, 4> leading{"mode", "step", "objects", "overload"};

void describe_timings(CsvLine& line, const Row& row, int column_set) {
  for (std::size_t i = 0; i < timings.size(); ++i) {
    if (timings[i].column_set != column_set) continue;
    const Tally& tally = row.timings[i];
    line.number({timings[i].key, "_mean_ms"}, if_any(tally.count, tally.mean_ms()), 4);
    line.number({timings[i].key, "_max_ms"}, if_any(tally.count, to_ms(tally.max)), 4);
  }
}

void describe(CsvLine line, const Row& row) {
  const Settings settings = in_effect(row.settings, row.census);
  const auto unless = [](bool held, double rate) {
    return held ? std::nullopt : std::optional(rate);
  };
  line.number("time_s", to_seconds(row.time), 2);
  for (const std::string_view name : leading) line.setting(setting_named(name), settings);
  line.number("main_fps", unless(row.held, row.main_fps), 3);
  line.number("sim_fps", unless(row.world_was_held(), row.sim_fps), 3);
  line.number("realtime_factor", unless(row.world_was_held(), row.realtime_factor), 4);
  line.count("escaped", row.census.escaped);
  line.count("collided", row.census.collided);
  line.count("bodies", row.census.bodies);
  line.count("steps", row.progress.steps);
  line.number("simulated_s", to_seconds(row.progress.simulated), 4);
  line.number("dropped_s", to_seconds(row.progress.dropped), 4);
  line.count("paused", row.paused ? 1 : 0);
  line.text("basis", basis_of(settings));
  for (int set = 1; set <= last_column_set; ++set) {
    describe_timings(line, row, set);
    if (set == 1) {
      line.ms("main_cpu_ms", row.main_cpu);
      line.ms("sim_cpu_ms", row.sim_cpu);
      describe_since_change(line, row.since_change);
    }
    for (const Setting& setting : all_settings()) {
      if (setting.column_set == set && std::ranges::count(leading, setting.name) == 0)
        line.setting(setting, settings);
    }
    if (set == 3) {
      const std::int64_t steps = row.timings[Timing::step].count;
      line.number("energy_change", row.energy_change, 6);
      line.number("joint_error_m", if_any(steps, row.accuracy.joint_error_m()), 6);
      line.number("overlap_m", if_any(steps, row.accuracy.overlap_m()), 6);
      line.count("discarded_frames", row.since_change.discarded_frames);
      line.count("torn_frames", row.since_change.torn_frames);
      line.count("missed_deadlines", row.since_change.missed_deadlines);
      line.ms("drift_ms", row.progress.drift);
      line.load(settings);
    }
  }
  line.end();
}

struct FrameRow {
  FrameSample frame;
  Mode mode{};
  std::string_view basis;
  EngineKind engine{};
};

void describe(CsvLine line, const FrameRow& row) {
  const FrameSample& frame = row.frame;
  line.count("frame", frame.frame);
  line.number("time_s", to_seconds(frame.present), 6);
  const auto describe_set = [&](int set) {
    for (const TimingInfo& timing : timings) {
      if (timing.of_frame != nullptr && timing.column_set == set)
        line.ms({timing.key, "_ms"}, timing.of_frame(frame));
    }
  };
  describe_set(1);
  line.ms("main_cpu_ms", frame.cpu);
  line.count("snapshot", frame.snapshot);
  line.count("repeated", frame.repeated ? 1 : 0);
  line.count("skipped", frame.skipped);
  line.count("backward", frame.backward ? 1 : 0);
  line.setting(setting_named("mode"), {.mode = row.mode});
  line.text("basis", row.basis);
  for (int set = 2; set <= last_column_set; ++set) {
    describe_set(set);
    if (set != 3) continue;
    line.engine(row.engine);
    line.number("shown_s",
                frame.discarded ? std::nullopt : std::optional(to_seconds(frame.shown())), 6);
    line.count("discarded", frame.discarded ? 1 : 0);
    line.count("torn", frame.torn ? 1 : 0);
    line.count("missed_deadline", frame.missed_deadline ? 1 : 0);
    line.ms("step_phase_ms", frame.step_phase);
    line.count("warmup", frame.in_warmup ? 1 : 0);
    line.ms("logic_ms", frame.cost.logic);
    line.ms("serial_ms", frame.cost.serial);
    line.ms("render_ms", frame.cost.render);
  }
  line.end();
}

void describe(CsvLine line, const Escape& escape, const Settings& settings) {
  line.number("time_s", to_seconds(escape.time), 6);
  line.count("step_number", escape.step);
  line.count("body", escape.body.index);
  line.number("x_m", escape.place.x, 3);
  line.number("y_m", escape.place.y, 3);
  line.number("speed_m_s", escape.speed_m_s, 3);
  line.number("step_length_ms", to_ms(escape.step_length), 4);
  line.setting(setting_named("mode"), settings);
  line.text("basis", basis_of(settings));
  line.engine(settings.engine);
  line.end();
}

struct RowsCsv final : FileFormat {
  RowsCsv() { describe({text, header}, Row{}); }
  void on_row(const Row& row) override { describe({text, values}, row); }
};

/// A row has the latency of its own frame's input, so it is held until a later frame answers that.
class FramesCsv final : public FileFormat {
 public:
  FramesCsv() {
    constexpr std::size_t usual_rows = 64;
    held_.reserve(usual_rows);
    describe({text, header}, FrameRow{});
  }

  void on_frame(const FrameSample& frame, const Settings& settings) override {
    held_.push_back({frame, settings.mode, basis_of(settings), settings.engine});
    held_.back().frame.input_latency.reset();
    for (const InputLatency& answer : inputs_.add(frame)) {
      write_rows_before(answer.frame);
      if (FrameSample& own = held_.at(written_).frame; own.frame == answer.frame) {
        own.input_latency = answer.latency;
        own.latency_parts = frame.latency_parts;
      }
    }
    write_rows_before(inputs_.first_waiting().value_or(frame.frame + 1));
    if (held_.size() - written_ > InputLatencies::most_waiting)
      write_rows_before(held_[written_].frame.frame + 1);
    if (2 * written_ >= held_.size())
      held_.erase(held_.begin(),
                  held_.begin() + static_cast<std::ptrdiff_t>(std::exchange(written_, 0)));
  }

  std::string tail() const override {
    std::string rows;
    for (const FrameRow& row : std::span(held_).subspan(written_)) describe({rows, values}, row);
    return rows;
  }

 private:
  void write_rows_before(std::int64_t frame) {
    for (; written_ < held_.size() && held_[written_].frame.frame < frame; ++written_)
      describe({text, values}, held_[written_]);
  }

  InputLatencies inputs_;
  std::vector<FrameRow> held_;
  std::size_t written_ = 0;  ///< of those; they are taken out in batches
};

struct EscapesCsv final : FileFormat {
  EscapesCsv() { describe({text, header}, Escape{}, {}); }
  void on_frame(const FrameSample& /*frame*/, const Settings& settings) override {
    current = settings;
  }
  void on_escape(const Escape& escape) override { describe({text, values}, escape, current); }

  Settings current;
};

/// One histogram for each basis and engine that the run has had, so that they are never mixed.
class HistogramCsv final : public FileFormat {
 public:
  HistogramCsv() { describe_bin({text, header}, {}, {}, 0); }

  void on_frame(const FrameSample& frame, const Settings& settings) override {
    source_ = {basis_of(settings), settings.engine};
    Counts& counts = by_source_[source_];
    counts.frames.add(frame.interval);
    for (std::size_t bin = 0; bin < new_steps_.counts.size(); ++bin) {
      counts.steps.counts[bin] += std::exchange(new_steps_.counts[bin], 0);
    }
  }
  void on_step(const StepSample& step) override { new_steps_.add(step.took()); }

  std::string tail() const override {
    std::string rows;
    for (auto [source, counts] : by_source_) {
      for (std::size_t bin = 0; bin < Histogram::starts_ms.size(); ++bin) {
        if (source == source_) counts.steps.counts[bin] += new_steps_.counts[bin];
        describe_bin({rows, values}, source, counts, bin);
      }
    }
    return rows;
  }

 private:
  using Source = std::pair<std::string_view, EngineKind>;  ///< the basis comes first

  struct Counts {
    Histogram frames;
    Histogram steps;
  };

  static void describe_bin(CsvLine line, Source source, const Counts& counts, std::size_t bin) {
    const bool last = bin + 1 == Histogram::starts_ms.size();
    line.number("from_ms", Histogram::starts_ms.at(bin), 1);
    line.number("to_ms", last ? std::nullopt : std::optional(Histogram::starts_ms.at(bin + 1)), 1);
    line.count("frames", counts.frames.counts.at(bin));
    line.count("steps", counts.steps.counts.at(bin));
    line.text("basis", source.first);
    line.engine(source.second);
    line.end();
  }

  std::map<Source, Counts> by_source_;
  Source source_;
  Histogram new_steps_;  ///< they come before the frame that says what basis they have
};

}  // namespace

std::unique_ptr<FileFormat> make_histogram_csv() { return std::make_unique<HistogramCsv>(); }
std::unique_ptr<FileFormat> make_rows_csv() { return std::make_unique<RowsCsv>(); }
std::unique_ptr<FileFormat> make_frames_csv() { return std::make_unique<FramesCsv>(); }
std::unique_ptr<FileFormat> make_escapes_csv() { return std::make_unique<EscapesCsv>(); }

}  // namespace looplab
