#include "engine/display/vsync_pacer.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace looplab {
namespace {

constexpr std::size_t presents_kept = 240;
/// The first guess, and the check that the beat still holds, go by only this many of the newest.
constexpr std::size_t recent_presents = 40;
/// A present that is further from a refresh, in periods, was held up by something else.
constexpr double on_the_beat = 0.2;

}  // namespace

void VsyncPacer::note_present() {
  if (presents_.size() == presents_kept) presents_.erase(presents_.begin());
  presents_.push_back(clock_.now());
  if (refreshes_) refreshes_ = fitted_to_presents(*refreshes_);
  if (refreshes_ || presents_.size() < recent_presents) return;

  // The display is not yet found, or has changed. Older presents would only mislead.
  presents_.erase(presents_.begin(), presents_.end() - recent_presents);
  if (const std::optional<Refreshes> guess = first_guess()) refreshes_ = fitted_to_presents(*guess);
}

// Most short intervals are one refresh. Once each interval is a whole number of those, their sum
// gives the period, and the jitter of all but two presents cancels out.
std::optional<VsyncPacer::Refreshes> VsyncPacer::first_guess() const {
  std::vector<Duration> intervals;
  for (std::size_t i = 1; i < presents_.size(); ++i)
    intervals.push_back(presents_[i] - presents_[i - 1]);
  std::ranges::sort(intervals);
  const Seconds rough = intervals[intervals.size() / 4];
  if (rough <= Seconds::zero()) return std::nullopt;

  double refreshes = 0;
  for (const Duration interval : intervals) refreshes += std::round(interval / rough);
  return Refreshes{presents_.back(), Seconds(presents_.back() - presents_.front()) / refreshes};
}

// Least squares, of each present's time against the number of its refresh.
std::optional<VsyncPacer::Refreshes> VsyncPacer::fitted_to_presents(Refreshes guess) const {
  guess.origin = guess.at(std::round(guess.index_of(presents_.back())));  // keeps the sums small
  double count = 0;
  double sum_n = 0;
  double sum_off = 0;
  double sum_nn = 0;
  double sum_n_off = 0;
  std::size_t recent_misfits = 0;
  std::size_t recent_skips = 0;
  for (std::size_t i = 0; i < presents_.size(); ++i) {
    const double n = std::round(guess.index_of(presents_[i]));
    const double off = guess.index_of(presents_[i]) - n;
    const bool is_recent = i + recent_presents >= presents_.size();
    if (is_recent && i > 0 && n - guess.index_of(presents_[i - 1]) > 1.5) ++recent_skips;
    if (std::abs(off) > on_the_beat) {
      recent_misfits += is_recent ? 1 : 0;
      continue;
    }
    ++count;
    sum_n += n;
    sum_off += off;
    sum_nn += n * n;
    sum_n_off += n * off;
  }
  // If no frame makes the very next refresh, that is no longer the one to draw for.
  const double spread = count * sum_nn - sum_n * sum_n;
  if (recent_misfits > recent_presents / 8 || recent_skips == recent_presents || spread <= 0)
    return std::nullopt;

  const double slope = (count * sum_n_off - sum_n * sum_off) / spread;
  return Refreshes{guess.at((sum_off - slope * sum_n) / count), guess.period * (1 + slope)};
}

// The line runs through the middle of the jitter, so a present can return before its own refresh.
double VsyncPacer::index_of_last_refresh(Time now) const {
  return std::floor(
      std::max(refreshes_->index_of(now), refreshes_->index_of(presents_.back()) + on_the_beat));
}

Time VsyncPacer::wait_for_frame() {
  const Time now = limiter_.wait_for_frame();
  const Time refresh = refreshes_ ? refreshes_->at(index_of_last_refresh(now)) : now;
  return frame_began_ = std::max(frame_began_, refresh);
}

Time VsyncPacer::next_refresh() const {
  const Time now = clock_.now();
  return refreshes_ ? refreshes_->at(index_of_last_refresh(now) + 1) : now;
}

std::optional<double> VsyncPacer::refresh_hz() const {
  return refreshes_ ? std::optional(1 / to_seconds(refreshes_->period)) : std::nullopt;
}

}  // namespace looplab
