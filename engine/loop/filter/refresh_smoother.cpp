#include "engine/loop/filter/refresh_smoother.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace looplab {

double RefreshSmoother::RateBatch::add(Duration delta) {
  length += delta;
  if (++count < size) return 0;
  count = 0;
  return size / to_seconds(std::max(std::exchange(length, {}), Duration(1)));
}

Duration RefreshSmoother::smooth(Duration delta) {
  using namespace std::chrono_literals;
  if (delta > 1s) return delta;
  if (const double rate = for_check_.add(delta); rate > 0 && sure_)
    keeping_up_ = std::abs(rate / estimate_ - 1) < 0.05;
  if (!keeping_up_ || delta < 1ms) return delta;
  if (const double rate = for_estimate_.add(delta); rate > 0 && !locked_)
    vote(static_cast<int>(std::lround(rate)));
  if (!sure_) return delta;

  // Godot counts in whole microseconds, so its refresh at 60 Hz is 16,666 of them.
  const Duration refresh = std::chrono::microseconds(1'000'000 / estimate_);
  carried_ += delta;
  const Duration given = std::max(carried_ / refresh, Duration::rep{1}) * refresh;
  carried_ -= given;
  return given;
}

void RefreshSmoother::vote(int rate) {
  constexpr int slowest_display = 50;  // anything less is taken for a game that is struggling
  if (estimate_ == 0 && rate < slowest_display) return;
  if (estimate_ == 0) estimate_ = rate;
  if (rate == estimate_) {
    ++votes_.same;
    sure_ = sure_ || votes_.same == 3;
    locked_ = votes_.same == 20;
  } else if (const int change = correction(rate - estimate_); change != 0) {
    estimate_ = std::max(estimate_ + change, 1);
    votes_ = {};
  }
}

// It rises more readily than it falls, as a low rate more often means missed refreshes.
int RefreshSmoother::correction(int gap) {
  const auto outvotes = [this](int& votes, int at_least, int worth = 1) {
    ++votes;
    return votes >= at_least && votes / worth > votes_.same;
  };
  if (gap == 1) return outvotes(votes_.one_more, 2) ? 1 : 0;
  if (gap > 1) return outvotes(votes_.far_more, 2) ? gap / 2 : 0;
  if (gap == -1) return outvotes(votes_.one_less, 3) ? -1 : 0;
  const bool established = sure_ && votes_.same > 10;
  return outvotes(votes_.far_less, 3, 8) && !established ? -1 : 0;
}

}  // namespace looplab
