// A fast 64-bit hash for telling whether two states are bit for bit the same. Not for security.
// Answer sheets and sweep logs store its values, so the algorithm must stay as it is.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace looplab {

class Hash {
 public:
  void add(std::uint64_t word) { value_ = std::rotl((value_ ^ word) * 0x9e3779b97f4a7c15, 29); }

  void add(float high, float low) {
    add(std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32 |
        std::bit_cast<std::uint32_t>(low));
  }

  void add(std::string_view text) {
    add(text.size());
    for (const char c : text) add(static_cast<unsigned char>(c));
  }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace looplab
