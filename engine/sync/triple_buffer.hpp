// Hands the newest value from one thread to another. Neither ever waits or retries.
//
// The writer owns one slot and the reader another. The third is in the middle, and each side trades
// its own for it with one atomic exchange. A flag on the middle slot says whether it is unread;
// without that, a fast reader would trade back to an older value.
#pragma once

#include <array>
#include <atomic>

namespace looplab {

template <class T>
class TripleBuffer {
 public:
  explicit TripleBuffer(const T& initial) : slots_{{{initial}, {initial}, {initial}}} {}

  /// Writer only. The slot to fill; it holds some older value, whose memory can be reused.
  T& back() { return slots_[back_].value; }

  /// Writer only.
  void publish() {
    // Release makes what was written visible to the reader. Acquire makes sure that the reader has
    // finished with the slot that comes back.
    back_ = middle_.exchange(back_ | fresh, std::memory_order_acq_rel) & ~fresh;
  }

  /// Reader only. The newest value, which stays as it is until the next call.
  const T& read() {
    // Relaxed: this only decides whether to trade, and only the reader clears the flag.
    if ((middle_.load(std::memory_order_relaxed) & fresh) != 0) {
      // The mirror image of the exchange in publish().
      front_ = middle_.exchange(front_, std::memory_order_acq_rel) & ~fresh;
    }
    return slots_[front_].value;
  }

 private:
  static constexpr unsigned fresh = 4;
  static constexpr std::size_t cache_line = 64;

  struct alignas(cache_line) Slot {
    T value;
  };

  std::array<Slot, 3> slots_;
  alignas(cache_line) unsigned back_ = 0;
  alignas(cache_line) std::atomic<unsigned> middle_ = 1;
  alignas(cache_line) unsigned front_ = 2;
};

}  // namespace looplab
