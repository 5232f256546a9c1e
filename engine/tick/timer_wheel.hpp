// Repeating timers in buckets by when they are due, so that a step looks only at those that are
// about due, and each costs the same however many there are. A heap would cost log n for each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/time/time.hpp"

namespace looplab {

class TimerWheel {
 public:
  struct Timer {
    Time due{};
    Duration interval{};
    // For the owner to recognise it by.
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
  };

  /// One that is overdue fires in the next `advance`.
  void add(const Timer& timer) {
    std::vector<Timer>& bucket = buckets_[std::max(bucket_of(timer.due), current_) % bucket_count];
    // Memory that was just emptied is still in the cache.
    if (bucket.capacity() == 0 && !spare_.empty()) {
      bucket.swap(spare_.back());
      spare_.pop_back();
    }
    bucket.push_back(timer);
  }

  /// Calls `fire` once for each timer that is due by `now`, and drops it if that returns false.
  /// The next time is counted from when it was due, not from now, so it never drifts.
  template <class Fire>
  void advance(Time now, Fire fire) {
    const std::uint64_t first = current_;
    current_ = bucket_of(now);
    for (std::uint64_t index = first; index <= std::min(current_, first + bucket_count - 1);
         ++index) {
      std::vector<Timer> taken;
      taken.swap(buckets_[index % bucket_count]);
      for (Timer timer : taken) {
        if (timer.due <= now) {
          if (!fire(timer)) continue;
          timer.due += timer.interval;
          if (timer.due <= now)
            timer.due += timer.interval * ((now - timer.due) / timer.interval + 1);
        }
        add(timer);
      }
      taken.clear();
      if (taken.capacity() > 0) spare_.push_back(std::move(taken));
    }
  }

  /// Lets `update` change each timer's slot and serial, and drops it if that returns false.
  template <class Update>
  void renumber(Update update) {
    for (std::vector<Timer>& bucket : buckets_) {
      std::size_t kept = 0;
      for (Timer timer : bucket) {
        if (update(timer)) bucket[kept++] = timer;
      }
      bucket.resize(kept);
    }
  }

 private:
  // About 2 ms each and 4 s in all. A timer for a later lap is passed over once in each lap.
  static constexpr std::size_t bucket_count = 2048;
  static std::uint64_t bucket_of(Time time) {
    return static_cast<std::uint64_t>(time.count()) >> 21;
  }

  std::vector<std::vector<Timer>> buckets_{bucket_count};
  std::vector<std::vector<Timer>> spare_;
  std::uint64_t current_ = 0;
};

}  // namespace looplab
