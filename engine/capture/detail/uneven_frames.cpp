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

/// The sigma of a log-normal spread that would give the same ordinary long frames. Frequent hitches
/// would pass for noise at the 90th percentile, so the 75th limits it.
double noise_of(const SeenFrames& seen) {
  std::vector<double> ratios;
  for (const std::size_t i : sample_of(seen.size(), 4000)) {
    if (const double usual = usual_ms_around(seen, i); usual > 0)
      ratios.push_back(seen.ms(i) / usual);
  }
  const auto sigma_from = [&](double share, double sigmas) {
    return std::log(std::max(quantile(ratios, share), 1.0)) / sigmas;
  };
  return std::min(sigma_from(0.9, 1.28), 1.5 * sigma_from(0.75, 0.67));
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
  const double close = std::max(0.03 * median, std::min(0.002 * frames[0].usual_ms, 0.2 * median));
  // Two or three gaps are easily alike by chance.
  const double slack = gaps.size() < 4 ? close : std::max(close, 0.1 * median);
  double sum = 0;
  double periods = 0;
  std::size_t fitting = 0;
  for (const double gap : gaps) {
    const double count = std::round(gap / median);
    if (count < 1 || count > 3 || std::abs(gap - count * median) > slack) continue;
    ++fitting;
    if (std::abs(gap - count * median) > close) continue;  // a stray long frame may have cut it
    sum += gap;
    periods += count;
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

/// Frame times can fall on a grid by chance, but hardly on that of a real display.
bool is_usual_refresh(double period_ms) {
  constexpr std::array rates{50,  60,  72,  75,  85,  90,  100, 120,
                             144, 165, 170, 175, 180, 200, 240, 360};
  return std::ranges::any_of(rates,
                             [&](int hz) { return std::abs(period_ms * hz / 1000 - 1) < 0.015; });
}

struct RefreshCounts {
  std::array<double, 10> lasting{};  ///< how many frames lasted that many refreshes
  double off_grid = 0;
  double changes = 0;  ///< from one number of refreshes to another
};

RefreshCounts count_refreshes(const SeenFrames& seen, const Grid& grid) {
  RefreshCounts counts;
  long last = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const long multiple = grid.multiple(seen.ms(i)).value_or(0);
    if (multiple == 0) ++counts.off_grid;
    if (multiple == 0 || multiple >= std::ssize(counts.lasting)) continue;
    ++counts.lasting.at(static_cast<std::size_t>(multiple));
    counts.changes += std::exchange(last, multiple) != multiple ? 1 : 0;
  }
  return counts;
}

/// The refreshes that a frame lasts when it is on time. None unless enough frames last longer.
std::optional<std::size_t> refreshes_when_on_time(const Capture& capture, const Grid& grid) {
  constexpr double least_share = 0.02;
  const SeenFrames seen(capture);
  const auto [lasting, off_grid, changes] = count_refreshes(seen, grid);
  const double enough = std::max(least_share * static_cast<double>(seen.size()), 5.0);
  const auto fewest = static_cast<std::size_t>(
      std::ranges::find_if(lasting, [&](double count) { return count >= enough; }) -
      lasting.begin());
  if (fewest >= lasting.size() - 1) return std::nullopt;
  if (const std::optional<Settings>& own = capture.own_loop) {
    const double by_cap =
        own->frame_cap() > 0 ? std::max(own->display_hz / own->frame_cap(), 1.0) : 1;
    if (static_cast<double>(fewest) >= by_cap + 0.99)
      return static_cast<std::size_t>(by_cap + 0.01);
  }
  // Under a cap, as many frames come early as late, and the usual ones are on time.
  const auto usual = static_cast<std::size_t>(std::ranges::max_element(lasting) - lasting.begin());
  const bool is_capped = usual > fewest && usual + 1 < lasting.size() &&
                         (usual > fewest + 1 || 2 * lasting.at(usual + 1) > lasting.at(fewest));
  const std::size_t on_time = is_capped ? usual : fewest;
  // One long stretch at half the rate may as well be a menu with a cap of its own.
  const bool is_mixed = changes >= 6 && lasting.at(on_time + 1) >= std::max(enough, off_grid / 2);
  return is_mixed ? std::optional(on_time) : std::nullopt;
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
  const std::optional<double> likely_period = period_of(likely);
  if (likely_period && 3 * likely.size() >= 2 * longer.size())
    return hitches_from(likely, likely_period);
  if (const std::optional<double> period = period_of(longer); period > 0.4 && longer.size() >= 4)
    return hitches_from(longer, period);
  if (likely_period) return hitches_from(likely, likely_period);
  if (const std::optional<double> period = period_of(clear)) return hitches_from(clear, period);
  // Noise alone makes about one frame in 100,000 that long.
  if (likely.size() >= 3 + seen.size() / 10'000) return hitches_from(likely, {});
  return clear.empty() ? std::nullopt : std::optional(hitches_from(clear, {}));
}

std::optional<Finding> find_missed_refreshes(const Capture& capture) {
  constexpr double longest_refresh_ms = 21;
  const std::optional<Grid> grid = refresh_grid(capture);
  if (!grid) return std::nullopt;
  const bool is_synced = capture.presenting.vsync == true || capture.presenting.composed;
  const bool is_a_display = capture.own_loop || is_usual_refresh(grid->period_ms) ||
                            (is_synced && grid->period_ms < longest_refresh_ms);
  if (!is_a_display) return std::nullopt;
  const std::optional<std::size_t> on_time = refreshes_when_on_time(capture, *grid);
  if (!on_time) return std::nullopt;
  const double on_time_ms = static_cast<double>(*on_time) * grid->period_ms;

  const SeenFrames seen(capture);
  FrameEnds ends(capture);
  SpotList spots;
  double late = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (seen.ms(i) < on_time_ms + grid->period_ms / 2) continue;
    spots.add({ends.seconds(seen.frame(i)), seen.ms(i)});
    ++late;
  }
  Text evidence(
      "Frame times fall on multiples of {:.1f} ms, as on a display at {:.0f} Hz. "
      "{:.0f}% of the frames take {:.1f} ms or more in place of {:.1f}.",
      grid->period_ms, 1000 / grid->period_ms, 100 * late / static_cast<double>(seen.size()),
      on_time_ms + grid->period_ms, on_time_ms);
  if (const double fps = steady_rate(capture).fps; fps > 0 &&
                                                   late > 0.1 * static_cast<double>(seen.size()) &&
                                                   late < 0.98 * static_cast<double>(seen.size())) {
    evidence = Text(
        "{} The rate is a steady {:.0f} FPS. If that is a cap, choose one that divides the refresh "
        "rate.",
        evidence, fps);
  }
  return Finding{.cause = Cause::missed_refresh, .evidence = evidence, .spots = spots.take()};
}

}  // namespace looplab::detail
