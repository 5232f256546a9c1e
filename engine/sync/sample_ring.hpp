// Carries timing samples from any threads to one consumer, without locks or allocation.
// When it is full a sample is dropped and counted: measuring must never hold up what it measures.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace looplab {

template <class T>
class SampleRing {
 public:
  explicit SampleRing(std::size_t capacity) : slots_(capacity) {}

  void push(const T& sample) {
    // Relaxed: the counter only hands out places, and each slot says itself when it is filled.
    std::uint64_t place = claimed_.load(std::memory_order_relaxed);
    do {
      // Acquire: the consumer must be done with a slot before it is overwritten.
      if (place >= read_.load(std::memory_order_acquire) + slots_.size()) {
        dropped_.fetch_add(1, std::memory_order_relaxed);  // only a statistic
        return;
      }
    } while (!claimed_.compare_exchange_weak(place, place + 1, std::memory_order_relaxed));
    Slot& slot = slots_[place % slots_.size()];
    slot.sample = sample;
    slot.filled_up_to.store(place + 1, std::memory_order_release);  // publishes the sample
  }

  /// Consumer only. The oldest sample, or null.
  const T* front() const {
    const std::uint64_t place = read_.load(std::memory_order_relaxed);  // our own counter
    const Slot& slot = slots_[place % slots_.size()];
    // Acquire pairs with the release in push().
    return slot.filled_up_to.load(std::memory_order_acquire) > place ? &slot.sample : nullptr;
  }

  /// Consumer only, after `front` gave a sample. Release hands its slot back.
  void pop() { read_.fetch_add(1, std::memory_order_release); }

  /// Consumer only. Passes on all that has arrived, oldest first.
  template <class Handler>
  void drain(Handler handle) {
    for (const T* sample = front(); sample != nullptr; pop(), sample = front()) handle(*sample);
  }

  std::int64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }

 private:
  static constexpr std::size_t cache_line = 64;

  struct Slot {
    std::atomic<std::uint64_t> filled_up_to = 0;
    T sample{};
  };

  std::vector<Slot> slots_;
  std::atomic<std::uint64_t> claimed_ = 0;
  std::atomic<std::int64_t> dropped_ = 0;
  alignas(cache_line) std::atomic<std::uint64_t> read_ = 0;
};

}  // namespace looplab
