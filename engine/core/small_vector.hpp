// A list of plain values that allocates only when it grows past `Capacity`.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace looplab {

template <class T, std::size_t Capacity>
class SmallVector {
 public:
  using value_type = T;

  void push_back(const T& item) {
    if (size_ < Capacity) {
      inline_[size_] = item;
    } else {
      if (size_ == Capacity) heap_.assign(inline_.begin(), inline_.end());
      heap_.push_back(item);
    }
    ++size_;
  }

  std::size_t size() const { return size_; }
  std::span<T> items() { return size_ <= Capacity ? std::span<T>(inline_).first(size_) : heap_; }
  std::span<const T> items() const {
    return size_ <= Capacity ? std::span<const T>(inline_).first(size_) : heap_;
  }

 private:
  std::array<T, Capacity> inline_{};
  std::vector<T> heap_;
  std::size_t size_ = 0;
};

}  // namespace looplab
