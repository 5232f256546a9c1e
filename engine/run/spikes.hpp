// Occasional long frames or steps, as from a garbage collector or a level loading.
// Owned by the thread that suffers them.
#pragma once

#include <cmath>

#include "engine/core/random.hpp"
#include "engine/settings/settings.hpp"
#include "engine/time/time.hpp"

namespace looplab {

class Spikes {
 public:
  /// Timers of different `stream`s draw different random gaps from one seed.
  explicit Spikes(std::uint64_t stream) : stream_(stream) {}

  /// The extra work that is due at `now`: `length_ms` or nothing.
  Duration take(Time now, double length_ms, const Settings& settings) {
    const Schedule wanted{length_ms > 0, settings.spike_every_s, settings.spikes, settings.seed};
    if (wanted != schedule_) {
      schedule_ = wanted;
      random_ = Random(stream_ << 32 | settings.seed);
      plan_after(now);
    }
    if (!schedule_.on || now < next_) return {};
    plan_after(now);
    return from_ms(length_ms);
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

}  // namespace looplab
