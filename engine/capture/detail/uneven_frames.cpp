// The findings that frame times alone can show: hitches, and missed refreshes.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/capture/detail/patterns.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

/// The usual length around a frame: the greater of the medians before and after it, so that the
/// edge of a slower stretch does not stand out.
double usual_ms_around(const SeenFrames& seen, std::size_t i) {
  constexpr std::size_t reach = 9;
  const auto median = [&](std::size_t from, std::size_t to) {
    std::array<double, reach> ms{};
    const std::size_t count = to - from;
    for (std::size_t k = 0; k < count; ++k) ms.at(k) = seen.ms(from + k);
    std::nth_element(ms.data(), ms.data() + count / 2, ms.data() + count);
    return ms.at(count / 2);
  };
  return std::max(median(i - std::min(i, reach), i),
                  median(i + 1, std::min(i + 1 + reach, seen.size())));
}

/// The sigma of a log-normal spread that would give the same ordinary long frames.
double noise_of(const SeenFrames& seen) {
  constexpr double sigmas_to_90_percent = 1.28;
  std::vector<double> ratios;
  for (const std::size_t i : sample_of(seen.size(), 4000)) {
    if (const double usual = usual_ms_around(seen, i); usual > 0)
      ratios.push_back(seen.ms(i) / usual);
  }
  return std::log(std::max(quantile(std::move(ratios), 0.9), 1.0)) / sigmas_to_90_percent;
}

struct LongFrame {
  Point spot;
  double usual_ms = 0;

  double ratio() const { return spot.y / usual_ms; }
};

/// Of several in a row, only the longest.
std::vector<LongFrame> frames_longer_by(const Capture& capture, double ratio) {
  constexpr double least_excess_ms = 8;  // nobody sees less
  constexpr double start_up_s = 0.2;     // a game's very first frames are often long
  const SeenFrames seen(capture);
  FrameEnds ends(capture);
  std::vector<LongFrame> found;
  std::size_t last = 0;
  for (std::size_t i = 3; i < seen.size(); ++i) {
    const double ms = seen.ms(i);
    // Most frames fail this quick test.
    if (ms < 0.8 * ratio * std::min({seen.ms(i - 1), seen.ms(i - 2), seen.ms(i - 3)})) continue;
    const double usual = usual_ms_around(seen, i);
    if (usual <= 0 || ms < ratio * usual || ms < usual + least_excess_ms) continue;
    const LongFrame frame{{ends.seconds(seen.frame(i)), ms}, usual};
    if (frame.spot.x - ms / 1000 < start_up_s) continue;
    if (found.empty() || i > last + 2) found.push_back(frame);
    if (ms > found.back().spot.y) found.back() = frame;
    last = i;
  }
  return found;
}

/// The time between them, if most gaps are one such time, or a few where one was missed.
std::optional<double> period_of(const std::vector<LongFrame>& frames) {
  if (frames.size() < 3) return std::nullopt;
  std::vector<double> gaps;
  gaps.reserve(frames.size());
  for (std::size_t i = 1; i < frames.size(); ++i)
    gaps.push_back(frames[i].spot.x - frames[i - 1].spot.x);
  const double median = quantile(gaps, 0.5);
  if (median <= 0) return std::nullopt;
  // Two or three gaps are easily alike by chance.
  const double slack = std::max((gaps.size() < 4 ? 0.03 : 0.1) * median,
                                std::min(0.002 * frames[0].usual_ms, 0.2 * median));
  double sum = 0;
  double periods = 0;
  std::size_t fitting = 0;
  for (const double gap : gaps) {
    const double count = std::round(gap / median);
    if (count < 1 || count > 3 || std::abs(gap - count * median) > slack) continue;
    sum += gap;
    periods += count;
    ++fitting;
  }
  return 10 * fitting >= 7 * gaps.size() ? std::optional(sum / periods) : std::nullopt;
}

Finding hitches_from(const std::vector<LongFrame>& frames, std::optional<double> period_s) {
  const LongFrame& worst =
      *std::ranges::max_element(frames, {}, [](const LongFrame& frame) { return frame.spot.y; });
  std::vector<double> lengths;
  SpotList spots;
  for (const LongFrame& frame : frames) {
    lengths.push_back(frame.spot.y);
    spots.add(frame.spot);
  }
  const std::string count = with_thousands(std::ssize(frames));
  Finding finding{.cause = Cause::hitches, .period_s = period_s, .spots = spots.take()};
  if (period_s) {
    finding.evidence = Text(
        "Every {:.2f} s a frame takes about {:.0f} ms, where its neighbours take {:.1f}. It "
        "happens {} times. A regular period points to a timer, a save or a garbage collector.",
        *period_s, quantile(lengths, 0.5), worst.usual_ms, count);
  } else if (frames.size() == 1) {
    finding.evidence =
        Text("At {:.1f} s one frame takes {:.0f} ms, where its neighbours take {:.1f}.",
             worst.spot.x, worst.spot.y, worst.usual_ms);
  } else {
    finding.evidence = Text(
        "{} frames are several times as long as their neighbours, with no regular period. The "
        "longest, at {:.1f} s, takes {:.0f} ms against {:.1f}.",
        count, worst.spot.x, worst.spot.y, worst.usual_ms);
  }
  return finding;
}

}  // namespace

std::optional<Finding> find_hitches(const Capture& capture, bool misses_refreshes) {
  const SeenFrames seen(capture);
  if (seen.size() < 10) return std::nullopt;
  const double noise = misses_refreshes ? 0 : noise_of(seen);
  const auto beyond_noise = [&](double sigmas, double least) {
    return std::clamp(std::exp(sigmas * noise), least, 6.0);
  };

  // A regular period is strong evidence, so with one a frame need only be about twice as long.
  const std::vector<LongFrame> longer = frames_longer_by(capture, beyond_noise(3.5, 1.8));
  const auto those_over = [&](double ratio) {
    std::vector<LongFrame> frames = longer;
    std::erase_if(frames, [&](const LongFrame& frame) { return frame.ratio() < ratio; });
    return frames;
  };
  const double several = misses_refreshes ? 3.5 : 2.5;
  const std::vector<LongFrame> clear = those_over(beyond_noise(5.5, several));
  const std::vector<LongFrame> likely = those_over(beyond_noise(4.3, several));
  if (const std::optional<double> period = period_of(longer); period > 0.4 && longer.size() >= 4)
    return hitches_from(longer, period);
  for (const std::vector<LongFrame>* frames : {&likely, &clear}) {
    if (const std::optional<double> period = period_of(*frames))
      return hitches_from(*frames, period);
  }
  // Noise alone makes about one frame in 100,000 that long.
  if (likely.size() >= 3 + seen.size() / 10'000) return hitches_from(likely, {});
  return clear.empty() ? std::nullopt : std::optional(hitches_from(clear, {}));
}

std::optional<Finding> find_missed_refreshes(const Capture& capture) {
  constexpr double longest_refresh_ms = 21;
  constexpr double least_share = 0.02;
  const std::optional<Grid> grid = refresh_grid(capture);
  if (!grid || (grid->period_ms > longest_refresh_ms && !capture.own_loop)) return std::nullopt;

  const SeenFrames seen(capture);
  std::array<double, 8> counts{};
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (const std::optional<long> multiple = grid->multiple(seen.ms(i));
        multiple < std::ssize(counts))
      ++counts.at(static_cast<std::size_t>(multiple.value_or(0)));
  }
  const double off_grid = std::exchange(counts[0], 0);
  const double enough = std::max(least_share * static_cast<double>(seen.size()), 5.0);
  // The fewest refreshes that the game often achieves; or that its cap allows, if the file says.
  auto best = static_cast<std::size_t>(
      std::ranges::find_if(counts, [&](double count) { return count >= enough; }) - counts.begin());
  if (best >= counts.size() - 1) return std::nullopt;
  const std::size_t often = best;
  if (capture.own_loop && capture.own_loop->frame_cap() == 0) best = 1;
  if (often == best && counts.at(best + 1) < std::max(enough, off_grid / 2)) return std::nullopt;

  FrameEnds ends(capture);
  SpotList spots;
  double late = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen.ms(i) < (static_cast<double>(best) + 0.5) * grid->period_ms) continue;
    spots.add({ends.seconds(seen.frame(i)), seen.ms(i)});
    ++late;
  }
  const double on_time_ms = static_cast<double>(best) * grid->period_ms;
  return Finding{
      .cause = Cause::missed_refresh,
      .evidence = Text("Frame times fall on multiples of {:.1f} ms, as on a display at {:.0f} Hz. "
                       "{:.0f}% of the frames take {:.1f} ms or more in place of {:.1f}.",
                       grid->period_ms, 1000 / grid->period_ms,
                       100 * late / static_cast<double>(seen.size()), on_time_ms + grid->period_ms,
                       on_time_ms),
      .spots = spots.take()};
}

}  // namespace looplab::detail
