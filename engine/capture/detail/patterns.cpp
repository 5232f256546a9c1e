#include "engine/capture/detail/patterns.hpp"

#include <algorithm>
#include <cmath>

namespace looplab::detail {
namespace {

double share_near(std::span<const double> values, double middle, double tolerance) {
  const auto is_near = [&](double value) { return std::abs(value - middle) <= tolerance * middle; };
  return static_cast<double>(std::ranges::count_if(values, is_near)) /
         static_cast<double>(values.size());
}

/// Moves the period to the mean of what is on the grid, and gives the share that is.
double refine(Grid& grid, std::span<const double> times) {
  double sum_ms = 0;
  double periods = 0;
  double count = 0;
  for (const double ms : times) {
    const std::optional<long> multiple = grid.multiple(ms);
    if (!multiple) continue;
    sum_ms += ms;
    periods += static_cast<double>(*multiple);
    ++count;
  }
  if (periods > 0) grid.period_ms = sum_ms / periods;
  return count / static_cast<double>(times.size());
}

}  // namespace

std::vector<std::size_t> sample_of(std::size_t count, std::size_t most) {
  constexpr std::size_t runs = 10;
  const std::size_t run = most / runs;
  std::vector<std::size_t> indices(count <= most ? count : runs * run);
  for (std::size_t i = 0; i < indices.size(); ++i)
    indices[i] = count <= most ? i : (count - run) / (runs - 1) * (i / run) + i % run;
  return indices;
}

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

std::optional<long> Grid::multiple(double ms) const {
  const double nearest = std::round(ms / period_ms);
  if (std::abs(ms - nearest * period_ms) > tolerance_ms || std::abs(nearest) > 1e6)
    return std::nullopt;
  return std::lround(nearest);
}

std::optional<Grid> grid_of(std::span<const double> ms, double tolerance) {
  constexpr double shortest_period_ms = 1.9;
  const double median = quantile({ms.begin(), ms.end()}, 0.5);
  std::optional<Grid> best;
  double share_to_beat = 0.85;
  for (long usual = 1; usual <= 8; ++usual) {
    const double period = median / static_cast<double>(usual);
    if (period < shortest_period_ms) break;
    Grid grid{period, tolerance * period, usual};
    refine(grid, ms);
    if (const double share = refine(grid, ms); share >= share_to_beat) {
      best = grid;
      share_to_beat = share + 0.015;  // a finer grid always catches a few more by chance
    }
  }
  return best;
}

std::optional<Grid> refresh_grid(const Capture& capture) {
  const Presenting& presenting = capture.presenting;
  if (capture.is_sampled()) return std::nullopt;
  if (const std::optional<Settings>& own = capture.own_loop) {
    if (own->display_hz == 0 || own->swapchain == SwapchainKind::immediate) return std::nullopt;
    if (own->swapchain == SwapchainKind::vrr) return std::nullopt;
    const double period = 1000 / own->display_hz;
    return Grid{period, 0.2 * period};
  }
  // A driver can force vsync on a game that asks for none, but only exact times would show that.
  const bool asks_for_none = presenting.vsync == false && !presenting.composed;
  if (asks_for_none && (presenting.may_tear || capture.figures.shown_fps == 0)) return std::nullopt;
  const SeenFrames seen(capture);
  std::vector<double> times;
  for (const std::size_t i : sample_of(seen.size())) times.push_back(seen.ms(i));
  if (asks_for_none) return grid_of(times, 0.006);
  // A game's own clock is noisier than a tool's record of the screen.
  return grid_of(times, capture.figures.shown_fps > 0 ? 0.12 : 0.25);
}

SteadyRate steady_rate(const Capture& capture) {
  // A limiter evens out the starts of frames, and their presents only over several.
  constexpr std::size_t window = 8;
  if (capture.frames.size() < window || capture.is_sampled()) return {};
  std::vector<double> singles;
  std::vector<double> means;
  for (const std::size_t first : sample_of(capture.frames.size() - window + 1, 2000)) {
    Duration sum{};
    for (std::size_t i = 0; i < window; ++i) sum += capture.frames[first + i].interval;
    singles.push_back(to_ms(capture.frames[first].interval));
    means.push_back(to_ms(sum) / window);
  }
  const double median = quantile(means, 0.5);
  if (median < 1 || median > 200 || share_near(means, median, 0.03) < 0.7) return {};
  const double fps = 1000 / median;
  const bool is_whole = std::abs(fps - std::round(fps)) < 0.003 * fps;
  return {is_whole ? std::round(fps) : std::round(10 * fps) / 10,
          is_whole && share_near(singles, median, 0.05) >= 0.8,
          share_near(singles, median, 0.01) >= 0.8};
}

bool is_processor_full(const Capture& capture) {
  return capture.figures.timings[Timing::frame_work].mean_ms * capture.figures.main_fps >= 900;
}

bool may_hide_a_limiter(const Capture& capture) {
  return is_processor_full(capture) && !capture.is_own && !capture.is_log &&
         !capture.has_render_thread;
}

void SpotList::add(Point spot) {
  if (seen_++ % stride_ != 0) return;
  if (spots_.size() == Finding::most_spots) {
    for (std::size_t i = 0; 2 * i < spots_.size(); ++i) spots_[i] = spots_[2 * i];
    spots_.resize(spots_.size() / 2);
    stride_ *= 2;
  }
  spots_.push_back(spot);
}

}  // namespace looplab::detail
