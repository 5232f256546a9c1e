#include "engine/loop/filter/jitter_fix.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace looplab {

JitterFix::JitterFix() {
  std::iota(usual_.begin(), usual_.end(), 0);
  taken_ = usual_;
}

Duration JitterFix::bend(Duration delta, Duration leftover, Seconds step) {
  // All that follows is in steps.
  const double wanted = (delta + withheld_) / step;
  const double held = leftover / step;
  const double guard = Duration(4) / step;  // more than rounding to nanoseconds can take away
  const auto steps = static_cast<double>(choose_steps(held + wanted + guard));

  // Three limits, of which each later one overrules those before. The last makes the accumulator
  // come out at the chosen steps.
  const Bounds usual = usual_rate();
  double given = std::clamp(wanted, usual.low, usual.high);
  given = std::clamp(given, wanted - tolerance, wanted + tolerance);
  given = std::clamp(given, steps - held + guard, steps + 1 - held - guard);

  const Duration bent = std::max(to_duration(step * given), delta / 8);  // time never stands still
  withheld_ += delta - bent;
  return bent;
}

std::int64_t JitterFix::choose_steps(double owed) {
  // The counts that would keep every group of frames at its usual steps, or one more.
  std::int64_t fewest = usual_[0];
  std::int64_t most = fewest + 1;
  bool pattern_holds = true;
  for (std::size_t i = 1; i < frames && pattern_holds; ++i) {
    const std::int64_t missing = usual_[i] - taken_[i - 1];
    pattern_holds = missing <= most && missing + 1 >= fewest;
    if (!pattern_holds) continue;
    fewest = std::max(fewest, missing);
    most = std::min(most, missing + 1);
  }

  const auto whole = [](double steps) { return static_cast<std::int64_t>(std::floor(steps)); };
  const std::int64_t in_keeping = std::clamp(whole(owed), fewest, most);
  const std::int64_t steps =
      std::clamp(in_keeping, whole(owed - tolerance), whole(owed + tolerance));
  remember(std::max<std::int64_t>(steps, 0), !pattern_holds || steps != in_keeping);
  return taken_[0];
}

void JitterFix::remember(std::int64_t steps, bool adapt) {
  for (std::size_t i = frames - 1; i > 0; --i) taken_[i] = taken_[i - 1] + steps;
  taken_[0] = steps;
  if (!adapt) return;
  for (std::size_t i = 0; i < frames; ++i)
    usual_[i] = std::clamp(usual_[i], taken_[i] - 1, taken_[i]);
}

JitterFix::Bounds JitterFix::usual_rate() const {
  constexpr double endless = std::numeric_limits<double>::infinity();
  constexpr Bounds any{-endless, endless};
  Bounds rate = any;
  for (std::size_t i = 0; i < frames; ++i) {
    const auto group = static_cast<double>(i + 1);
    const Bounds narrower{std::max(rate.low, static_cast<double>(usual_[i]) / group),
                          std::min(rate.high, static_cast<double>(usual_[i] + 1) / group)};
    if (narrower.low > narrower.high) return i > 3 ? rate : any;
    rate = narrower;
  }
  return rate;
}

}  // namespace looplab
