// Carries timing samples from one producer to one consumer, without locks or allocation.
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

  /// Producer only.
  void push(const T& sample) {
    const std::size_t written = written_.load(std::memory_order_relaxed);  // our own counter
    // Acquire: the consumer must be done with a slot before it is overwritten.
    if (written - read_.load(std::memory_order_acquire) == slots_.size()) {
      dropped_.fetch_add(1, std::memory_order_relaxed);  // only a statistic
      return;
    }
    slots_[written % slots_.size()] = sample;
    written_.store(written + 1, std::memory_order_release);  // publishes the slot
  }

  /// Consumer only. The oldest sample, or null.
  const T* front() const {
    const std::size_t read = read_.load(std::memory_order_relaxed);  // our own counter
    // Acquire pairs with the release in push().
    if (read == written_.load(std::memory_order_acquire)) return nullptr;
    return &slots_[read % slots_.size()];
  }

  /// Consumer only, after `front` gave a sample. Release hands its slot back.
  void pop() { read_.fetch_add(1, std::memory_order_release); }

  std::int64_t dropped() const { return dropped_.load(std::memory_order_relaxed); }

 private:
  std::vector<T> slots_;
  std::atomic<std::size_t> written_ = 0;
  std::atomic<std::size_t> read_ = 0;
  std::atomic<std::int64_t> dropped_ = 0;
};

}  // namespace looplab
