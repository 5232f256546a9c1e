#include "engine/meter/distribution.hpp"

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
  return (static_cast<std::size_t>(shift) << fraction_bits) + static_cast<std::size_t>(ns >> shift);
}

constexpr std::size_t bin_count = bin_of(Duration::max()) + 1;

}  // namespace

void Distribution::Side::add(Duration value) {
  if (bins.empty()) bins.resize(bin_count);
  const std::size_t index = bin_of(std::chrono::abs(value));
  ++bins[index].count;
  bins[index].total += value;
  first = end == 0 ? index : std::min(first, index);
  end = std::max(end, index + 1);
}

void Distribution::Side::clear() {
  for (std::size_t i = first; i < end; ++i) bins[i] = {};
  first = end = 0;
}

Distribution::Distribution() : positive_{.bins = std::vector<Bin>(bin_count)} {}

void Distribution::add(Duration value) {
  tally_.add(value);
  (value < Duration::zero() ? negative_ : positive_).add(value);
}

void Distribution::add_range(Duration least, Duration range) {
  if (range <= Duration::zero()) return;
  tally_.add_range(least, range);
  positive_.add(least);
  range_ends_.add(least + range);
}

void Distribution::clear() {
  range_ends_.clear();
  positive_.clear();
  negative_.clear();
  tally_ = {};
}

std::int64_t Distribution::share_of_count(double percent) const {
  constexpr double rounding = 1e-9;  // so that 0.1% of 1000 is 1, not 2
  const double share = std::ceil(static_cast<double>(tally_.count) * percent / 100 - rounding);
  return std::max<std::int64_t>(std::llround(share), 1);
}

// Going up through the values, the width that lies below grows by one for each range that is open.
double Distribution::percentile_of_ranges_ms(double percent) const {
  double missing_ms = to_ms(tally_.width) * percent / 100;
  double at_ms = 0;
  double open = 0;
  for (std::size_t i = positive_.first; i < range_ends_.end; ++i) {
    for (const auto& [side, sign] : {std::pair{&positive_, 1}, {&range_ends_, -1}}) {
      const Bin& bin = side->bins[i];
      if (bin.count == 0) continue;
      const double passed_ms = open * (bin.mean_ms() - at_ms);
      if (passed_ms >= missing_ms && open > 0) return at_ms + missing_ms / open;
      missing_ms -= passed_ms;
      at_ms = bin.mean_ms();
      open += static_cast<double>(sign * bin.count);
    }
  }
  return at_ms;
}

double Distribution::percentile_ms(double percent) const {
  if (tally_.has_ranges()) return percentile_of_ranges_ms(percent);
  std::int64_t rank = share_of_count(percent);
  for (std::size_t i = negative_.end; i > negative_.first; --i) {
    rank -= negative_.bins[i - 1].count;
    if (rank <= 0) return negative_.bins[i - 1].mean_ms();
  }
  for (std::size_t i = positive_.first; i < positive_.end; ++i) {
    rank -= positive_.bins[i].count;
    if (rank <= 0) return positive_.bins[i].mean_ms();
  }
  return 0;
}

double Distribution::low_rate(double percent) const {
  const std::int64_t wanted = share_of_count(percent);
  std::int64_t left = wanted;
  double total_ms = 0;
  for (std::size_t i = positive_.end; i > positive_.first && left > 0; --i) {
    const Bin& bin = positive_.bins[i - 1];
    if (bin.count == 0) continue;
    const std::int64_t taken = std::min(left, bin.count);
    total_ms += bin.mean_ms() * static_cast<double>(taken);
    left -= taken;
  }
  return total_ms > 0 ? static_cast<double>(wanted) * 1000 / total_ms : 0;
}

Spread spread_of(const Distribution& values) {
  return {.count = values.tally().count,
          .mean_ms = values.tally().mean_ms(),
          .p50_ms = values.percentile_ms(50),
          .p95_ms = values.percentile_ms(95),
          .p99_ms = values.percentile_ms(99),
          .max_ms = to_ms(values.tally().max),
          .total_ms = values.tally().total_ms()};
}

}  // namespace looplab
