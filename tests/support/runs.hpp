// Short ways to set up scenes and runs.
#pragma once

#include <functional>

#include "engine/core/error.hpp"
#include "engine/run/runner.hpp"

namespace looplab::test {

using namespace std::chrono_literals;

std::shared_ptr<const Scene> contact();

/// A scene from the members that follow "format" and "version".
std::shared_ptr<const Scene> scene_with(const std::string& members);

/// The contact scene's settings with 20 objects on the virtual clock, and then `changes`, which
/// reads like "mode=single frame-cost=40".
Settings settings_with(const std::string& changes = {});

Summary run_for(Duration duration, const std::string& changes, Observer* observer = nullptr);

/// Keeps all that it sees.
struct Capture final : Observer {
  void on_row(const Row& row) override { rows.push_back(row); }
  void on_frame(const FrameSample& frame, const Settings& /*settings*/) override {
    frames.push_back(frame);
  }
  void on_step(const StepSample& step) override { steps.push_back(step); }
  void on_escape(const Escape& escape) override { escapes.push_back(escape); }
  void on_span(const Span& span) override { spans.push_back(span); }

  std::vector<Row> rows;
  std::vector<FrameSample> frames;
  std::vector<StepSample> steps;
  std::vector<Escape> escapes;
  std::vector<Span> spans;
};

/// The message of the Error that `action` throws, if it has that code. Otherwise, what went wrong.
std::string message_of(ErrorCode code, const std::function<void()>& action);

}  // namespace looplab::test
