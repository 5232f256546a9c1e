// The artificial work in frames and steps. On the real clock it is done and takes what it takes;
// on the virtual clock it is charged at a nominal price.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <optional>

#include "engine/core/random.hpp"
#include "engine/load/load_options.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

/// The overload: `dst = dst * src` on 4x4 matrices, as in the published experiment.
class MatrixChain {
 public:
  using Matrix = std::array<float, 16>;

  MatrixChain();

  /// Each product needs the last, and the result is kept, so none can be optimised away.
  void multiply(int count);

  const Matrix& result() const { return product_; }

 private:
  Matrix rotation_;
  Matrix product_;
};

/// Measures the processor time of one stage, from its construction.
class DeviceTimer {
 public:
  DeviceTimer(const Clock& clock, const LoadOptions& options, double factor)
      : clock_(clock),
        extra_share_(options.emulated() ? std::max(factor - 1, 0.0) : 0),
        start_(extra_share_ > 0 ? clock.stage_time() : Duration()) {}

  /// How much longer the device would have taken so far.
  Duration extra() const { return to_duration(used() * extra_share_); }
  /// The processor time so far, less `exempt`. 0 if the stage is not stretched.
  Duration used(Duration exempt = {}) const {
    return extra_share_ > 0 ? clock_.stage_time() - start_ - exempt : Duration();
  }

 private:
  const Clock& clock_;
  double extra_share_;
  Duration start_;
};

/// Occasional long frames or steps, as from a garbage collector or a level loading.
class Spikes {
 public:
  /// Timers of different `stream`s draw different random gaps from one seed.
  explicit Spikes(std::uint64_t stream) : stream_(stream) {}

  /// The extra work that is due at `now`: a spike or nothing.
  Duration take(Time now, const SpikeOptions& spikes, std::uint32_t seed) {
    const Schedule wanted{spikes.length_ms > 0, spikes.every_s, spikes.pattern, seed};
    if (wanted != schedule_) {
      schedule_ = wanted;
      random_ = Random(stream_ << 32 | seed);
      plan_after(now);
    }
    if (!schedule_.on || now < next_) return {};
    plan_after(now);
    return from_ms(spikes.length_ms);
  }

 private:
  struct Schedule {
    bool on = false;
    double every_s = 0;
    SpikePattern pattern{};
    std::uint32_t seed = 0;

    friend bool operator==(const Schedule&, const Schedule&) = default;
  };

  void plan_after(Time now) {
    const Duration every = from_seconds(schedule_.every_s);
    if (schedule_.pattern == SpikePattern::periodic) {
      next_ = every * (now / every + 1);
    } else {
      next_ = now + to_duration(every * -std::log1p(-random_.between(0, 1)));  // a Poisson process
    }
  }

  std::uint64_t stream_;
  Schedule schedule_;
  Random random_{0};
  Time next_{};
};

/// Keeps the calling thread busy, a slice at a time. False if `cut` ended it between two slices.
bool stay_busy(Clock& clock, Duration work, Duration slice, const std::function<bool()>& cut);

/// Stands in for a game's logic and its render submission. One thread at a time may run the logic.
class FrameLoad {
 public:
  /// Long work ends early once `cut` is true.
  FrameLoad(Clock& clock, Probe& probe, std::function<bool()> cut)
      : clock_(clock), probe_(probe), cut_(std::move(cut)) {}

  /// That `share` of one frame's logic, and any spike. Returns the whole of this frame's cost.
  /// `captured` takes the place of the frame cost.
  Duration begin_frame(const LoadOptions& options, double share,
                       const std::optional<FrameCost>& captured);
  /// How much of that was never to be shared.
  Duration serial_time() const { return serial_; }
  /// That `share` of a frame's `cost` and of the overload.
  void run_share(const LoadOptions& options, Duration cost, double share);
  /// It may run beside the logic.
  void submit(Duration work) { spend_as(Stage::submit, work); }

  /// Does one stage of a frame, and takes as long over it as the emulated device would.
  template <class Work>
  void on_device(const LoadOptions& options, Work work) {
    const DeviceTimer timer(clock_, options, options.main_factor);
    work();
    spend(timer.extra());
  }

 private:
  Duration next_cost(const LoadOptions& options);
  void spend_as(Stage stage, Duration work);
  void spend(Duration work);
  void overload(const LoadOptions& options, double share);
  void multiply(int count);
  void multiply_within(int count, Duration time);

  Clock& clock_;
  Probe& probe_;
  std::function<bool()> cut_;
  MatrixChain chain_;
  Spikes spikes_{1};
  std::optional<std::uint32_t> seed_;
  Random spread_{0};
  Duration serial_{};
};

/// The load of a jobs loop's workers. Each has a FrameLoad to itself, and keeps its spans until the
/// main thread has joined it.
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

}  // namespace looplab
