// The artificial load of a jobs loop's workers. Each has a FrameLoad to itself, and keeps its spans
// until the main thread has joined it.
#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "engine/run/load.hpp"

namespace looplab::detail {

class JobLoads {
 public:
  /// The workers' load ends early once `cut` is set.
  JobLoads(Clock& clock, const std::atomic<bool>& cut) : clock_(clock), cut_(cut) {}

  /// On the main thread, before the workers start.
  void prepare() {
    while (std::ssize(workers_) < most_cores - 1) workers_.emplace_back(clock_, cut_);
  }

  /// On that worker's thread. They count from 1.
  FrameLoad& of(int worker) { return workers_.at(static_cast<std::size_t>(worker - 1)).load; }

  /// On the main thread, once they are joined.
  void report_to(Probe& probe) {
    std::uint8_t number = 0;
    for (Worker& worker : workers_) {
      ++number;
      for (const Span& span : worker.spans)
        probe.report({span.begin, span.end, span.stage, Lane::job, 0, number});
      worker.spans.clear();
    }
  }

 private:
  struct Worker {
    Worker(Clock& clock, const std::atomic<bool>& cut)
        : probe(clock, [this](const Span& span) { spans.push_back(span); }),
          load(clock, probe, [&cut] { return cut.load(); }) {}

    std::vector<Span> spans;
    Probe probe;
    FrameLoad load;
  };

  Clock& clock_;
  const std::atomic<bool>& cut_;
  std::deque<Worker> workers_;
};

}  // namespace looplab::detail
