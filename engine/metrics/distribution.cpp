#include "engine/metrics/distribution.hpp"

#include <bit>
#include <cmath>

namespace looplab {
namespace {

constexpr int fraction_bits = 8;                                  // 256 bins for each doubling
constexpr std::int64_t longest_ns = (std::int64_t{1} << 44) - 1;  // about five hours

/// Like a floating-point number: the exponent, then the leading bits of the fraction.
constexpr std::size_t bin_of(Duration value) {
  const auto ns =
      static_cast<std::uint64_t>(std::clamp<std::int64_t>(value.count(), 0, longest_ns));
  const int shift = std::max(63 - std::countl_zero(ns) - fraction_bits, 0);
  return (static_cast<std::size_t>(shift) << fraction_bits) + (ns >> shift);
}

}  // namespace

Distribution::Distribution() : bins_(bin_of(Duration::max()) + 1), first_(bins_.size()) {}

void Distribution::add(Duration value) {
  tally_.add(value);
  const std::size_t index = bin_of(value);
  ++bins_[index].count;
  bins_[index].total += value;
  first_ = std::min(first_, index);
  end_ = std::max(end_, index + 1);
}

void Distribution::clear() {
  for (std::size_t i = first_; i < end_; ++i) bins_[i] = {};
  tally_ = {};
  first_ = bins_.size();
  end_ = 0;
}

std::int64_t Distribution::share_of_count(double percent) const {
  constexpr double rounding = 1e-9;  // so that 0.1% of 1000 is 1, not 2
  const double share = std::ceil(static_cast<double>(tally_.count) * percent / 100 - rounding);
  return std::max<std::int64_t>(std::llround(share), 1);
}

double Distribution::percentile_ms(double percent) const {
  std::int64_t rank = share_of_count(percent);
  for (std::size_t i = first_; i < end_; ++i) {
    rank -= bins_[i].count;
    if (rank <= 0) return bins_[i].mean_ms();
  }
  return 0;
}

double Distribution::low_rate(double percent) const {
  const std::int64_t wanted = share_of_count(percent);
  std::int64_t left = wanted;
  double total_ms = 0;
  for (std::size_t i = end_; i > first_ && left > 0; --i) {
    const Bin& bin = bins_[i - 1];
    if (bin.count == 0) continue;
    const std::int64_t taken = std::min(left, bin.count);
    total_ms += bin.mean_ms() * static_cast<double>(taken);
    left -= taken;
  }
  return total_ms > 0 ? static_cast<double>(wanted) * 1000 / total_ms : 0;
}

}  // namespace looplab
