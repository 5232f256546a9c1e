#include "engine/metrics/rate_gauge.hpp"

#include <algorithm>

namespace looplab {

RateGauge::RateGauge(Duration row_length) : row_length_(row_length) {
  constexpr std::size_t usual_open_rows = 16;
  open_.reserve(usual_open_rows);
}

// A row includes its last instant.
RateGauge::Share& RateGauge::share_at(Time time) {
  const auto row =
      static_cast<std::size_t>(std::max(time - row_start_ - Duration(1), Duration()) / row_length_);
  open_.resize(std::max(open_.size(), row + 1));
  return open_[row];
}

void RateGauge::add(Time end, Duration length, const Amount& amount) {
  last_ = {amount, length};
  last_end_ = end;
  if (length <= Duration::zero()) share_at(end).amount = share_at(end).amount + amount;
  for (Time from = std::max(end - length, row_start_); from < end;) {
    const Time to = std::min(end, (from / row_length_ + 1) * row_length_);
    Share& share = share_at(to);
    share = {share.amount + amount * (Seconds(to - from) / length), share.covered + (to - from)};
    from = to;
  }
}

RateGauge::Reading RateGauge::close_row(bool running, Time now) {
  const Time row_end = row_start_ + row_length_;
  Share share = share_at(row_end);
  open_.erase(open_.begin());
  if (running && !row_is_known()) {
    const Duration rest = row_end - std::max(last_end_, row_start_);
    const Duration turn = std::max(last_.covered, std::max(now, row_end) - last_end_);
    share = {share.amount + last_.amount * (Seconds(rest) / turn), share.covered + rest};
  }
  row_start_ = row_end;
  if (!running) skip_to(row_end);

  // Just after a resume, a row can pass before any turn of known length begins.
  const Share& timed = running && share.covered == Duration::zero() ? last_ : share;
  if (timed.covered <= Duration::zero()) return {share.amount};
  return {share.amount, timed.amount * (1 / to_seconds(timed.covered))};
}

}  // namespace looplab
