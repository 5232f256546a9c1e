// A set of slot numbers as bits, with a second level that says which words have any, so that
// stepping over 4096 idle slots takes one look.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace looplab {

class SlotSet {
 public:
  static constexpr std::size_t none = SIZE_MAX;
  static constexpr std::size_t word_bits = 64;

  void grow_to(std::size_t slots) {
    words_.resize(slots / word_bits + 1);
    occupied_.resize(words_.size() / word_bits + 1);
  }

  void insert(std::size_t slot) {
    words_[slot / word_bits] |= bit(slot);
    occupied_[slot / word_bits / word_bits] |= bit(slot / word_bits);
  }

  void erase(std::size_t slot) { erase_bits(slot / word_bits, bit(slot)); }

  void erase_bits(std::size_t index, std::uint64_t bits) {
    words_[index] &= ~bits;
    if (words_[index] == 0) occupied_[index / word_bits] &= ~bit(index);
  }

  /// The slots from 64 times `index` on.
  std::uint64_t word(std::size_t index) const { return words_[index]; }

  /// The first slot in the set that is at least `from`, or `none`.
  std::size_t next(std::size_t from) const {
    std::size_t index = from / word_bits;
    if (index >= words_.size()) return none;
    std::uint64_t bits = words_[index] & bits_from(from);
    if (bits == 0) {
      std::size_t block = ++index / word_bits;
      std::uint64_t used = occupied_[block] & bits_from(index);
      while (used == 0 && ++block < occupied_.size()) used = occupied_[block];
      if (used == 0) return none;
      index = block * word_bits + std::countr_zero(used);
      bits = words_[index];
    }
    return index * word_bits + std::countr_zero(bits);
  }

  static std::uint64_t bit(std::size_t slot) { return std::uint64_t{1} << slot % word_bits; }
  static std::uint64_t bits_from(std::size_t slot) { return ~std::uint64_t{0} << slot % word_bits; }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> occupied_;
};

}  // namespace looplab
