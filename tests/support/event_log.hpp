// A run as a bare list of what happened and when, taken without the meter's samples. The naive
// metrics are worked out from it.
#pragma once

#include "engine/run/runner.hpp"

namespace looplab::test {

class EventLog final : public Display, public Observer {
 public:
  struct Frame {
    Time read{};
    Time drawn{};
    Time presented{};
    std::int64_t step = 0;  ///< of the snapshot that it showed
    Seconds depicted{};
  };

  /// Runs `runner` to its end.
  explicit EventLog(Runner& runner) : runner_(runner) {
    runner.meter().add_observer(*this);
    runner.record([this](const Recorded& event) {
      if (const auto* step = std::get_if<RecordedStep>(&event)) lengths.push_back(step->length);
      if (const auto* command = std::get_if<RecordedCommand>(&event)) commands.push_back(*command);
    });
    runner.frame(*this);
    origin = runner.picture().moment().value_or(Time());
    while (!runner.done()) runner.frame(*this);
    summary = runner.finish();
  }

  std::vector<Span> spans_of(Stage stage, std::optional<Lane> lane = {}) const {
    std::vector<Span> found;
    std::ranges::copy_if(spans_, std::back_inserter(found), [&](const Span& span) {
      return span.stage == stage && span.lane == lane.value_or(span.lane);
    });
    return found;
  }

  /// For each frame after the first, the number of the first step that saw its input.
  std::vector<std::int64_t> first_steps() const {
    std::vector<std::int64_t> first;
    for (const auto& [step, command] : commands) {
      if (std::holds_alternative<Release>(command)) first.push_back(step);
    }
    return first;
  }

  Time origin{};              ///< the moment that the world starts at
  std::vector<Frame> frames;  ///< the first is the one at time 0
  std::vector<Seconds> lengths;
  /// Each frame after the first posts a Release, so these tell which step first saw its input.
  std::vector<RecordedCommand> commands;
  std::vector<Duration> dropped;  ///< up to each step; the total is checked against the clock
  // The reading and the step before the first are nominal, so only the run knows them.
  Duration first_gap{};
  Time first_turn_began{};
  // What is being checked.
  Summary summary;
  std::vector<Row> rows;

 private:
  Time now() const { return frames.size() > 1 ? runner_.clock().now() : Time(); }

  void read_input() override {
    frames.emplace_back();
    frames.back().read = now();
    if (frames.size() > 1 && !runner_.post(Release{})) throw std::runtime_error("a full mailbox");
  }
  void draw(const Picture& picture) override {
    frames.back().drawn = now();
    frames.back().step = picture.snapshot->step;
    frames.back().depicted = picture.depicted();
  }
  void present() override { frames.back().presented = now(); }
  void on_row(const Row& row) override { rows.push_back(row); }
  void on_frame(const FrameSample& frame, const Settings& /*settings*/) override {
    if (frame.frame == 1) first_gap = frame.input_gap;
  }
  void on_span(const Span& span) override { spans_.push_back(span); }
  void on_step(const StepSample& step) override {
    if (dropped.empty()) first_turn_began = step.end - step.interval.value_or(Duration());
    dropped.push_back(step.progress.dropped);
  }

  Runner& runner_;
  std::vector<Span> spans_;
};

}  // namespace looplab::test
