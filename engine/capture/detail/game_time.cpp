// The findings that need a log's `game_ms`: a spiral, a wrong speed, and judder.
#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/capture/detail/patterns.hpp"

namespace looplab::detail {
namespace {

/// Game time against real time, over some frames.
struct Pace {
  double game_ms = 0;
  double passed_ms = 0;
  double frames = 0;

  void add(const FrameDetail& frame) {
    game_ms += frame.game_ms;
    passed_ms += frame.passed_ms;
    ++frames;
  }
  void add(const Pace& more) {
    *this = {game_ms + more.game_ms, passed_ms + more.passed_ms, frames + more.frames};
  }
  double speed() const { return passed_ms > 0 ? game_ms / passed_ms : 1; }
  double lost_ms() const { return passed_ms - game_ms; }
};

bool has_game_time(const FrameDetail& frame) { return !std::isnan(frame.game_ms); }

/// Frames in a row that each fall behind, though they take several steps and never fewer.
struct Slide {
  std::size_t first = 0;
  std::size_t last = 0;
  Pace pace;
  double worst_loss_ms = 0;

  /// An accumulator holds back less than a step, and one long frame is only a hitch.
  bool is_lasting() const { return pace.frames >= 6 && pace.lost_ms() - worst_loss_ms > 200; }
};

Slide longest_slide(const std::deque<FrameDetail>& frames) {
  Slide longest;
  Slide open;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const FrameDetail& frame = frames[i];
    if (!has_game_time(frame)) continue;
    if (!(frame.steps >= 2) || frame.game_ms >= frame.passed_ms) {
      open = {};
      continue;
    }
    if (open.pace.frames == 0 || frame.steps < frames[open.last].steps) open = {.first = i};
    open.last = i;
    open.pace.add(frame);
    open.worst_loss_ms = std::max<double>(open.worst_loss_ms, frame.passed_ms - frame.game_ms);
    if (open.is_lasting() && open.pace.passed_ms > longest.pace.passed_ms) longest = open;
  }
  return longest;
}

std::optional<Finding> find_spiral(const Capture& capture) {
  const std::deque<FrameDetail>& frames = capture.details;
  const Slide slide = longest_slide(frames);
  if (!slide.is_lasting()) return std::nullopt;
  const float most = frames[slide.last].steps;
  float fewest = most;
  for (std::size_t i = 0; i < slide.last; ++i) {
    if (frames[i].steps > 0) fewest = std::min(fewest, frames[i].steps);
  }
  // A game that always takes a few steps is only too slow. The growth may lie before the file's
  // start.
  const double frame_ms = slide.pace.passed_ms / slide.pace.frames;
  const bool grows = most >= fewest + 2;
  if (!grows && (most < 3 || frame_ms < 50)) return std::nullopt;

  FrameEnds ends(capture);
  const double from_s = ends.seconds(slide.first);
  const double game_ms = slide.pace.game_ms / slide.pace.frames;
  const Text steps = grows ? Text("The steps in a frame grow from {:.0f} to {:.0f}.", fewest, most)
                           : Text("Each frame takes {:.0f} steps, and never more.", most);
  return Finding{.cause = Cause::spiral,
                 .evidence = Text("{} From {:.1f} s on, a frame takes {:.0f} ms but moves the game "
                                  "on by {:.0f}, so game time falls {:.1f} s behind.",
                                  steps, from_s, frame_ms, game_ms, slide.pace.lost_ms() / 1000),
                 .level = {{{{from_s, game_ms}, {ends.seconds(slide.last), game_ms}}}}};
}

/// Calls `add` with each move of the picture, and the frames since the one before. Pauses are left
/// out: the picture stands still in those, and does not make up for it.
template <class Add>
void each_move(const std::deque<FrameDetail>& frames, Add add) {
  constexpr double longest_stand_ms = 200;
  Pace move;
  for (const FrameDetail& frame : frames) {
    if (!has_game_time(frame)) continue;
    const bool ends_pause = frame.game_ms != 0 && move.passed_ms > longest_stand_ms &&
                            frame.game_ms < move.passed_ms / 4;
    if (ends_pause) move = {};
    move.add(frame);
    if (frame.game_ms != 0) add(std::exchange(move, {}));
  }
}

/// Steady means in most parts of the capture, so that a few long frames do not count.
std::optional<Finding> find_wrong_speed(const Capture& capture) {
  constexpr double least_error = 0.025;
  constexpr std::size_t parts = 8;
  std::size_t moves = 0;
  each_move(capture.details, [&](const Pace&) { ++moves; });
  if (moves < 2 * parts) return std::nullopt;
  std::array<Pace, parts> paces;
  Pace whole;
  std::size_t index = 0;
  each_move(capture.details, [&](const Pace& move) {
    paces.at(index++ * parts / moves).add(move);
    whole.add(move);
  });
  std::ranges::sort(paces, {}, &Pace::speed);
  const bool too_fast = std::min(paces[2].speed(), whole.speed()) > 1 + least_error;
  const bool too_slow = std::max(paces[parts - 3].speed(), whole.speed()) < 1 - least_error;
  if (!too_fast && !too_slow) return std::nullopt;

  const Pace& middle = paces[parts / 2];
  const double game_ms = middle.game_ms / middle.frames;
  const double from_s = to_seconds(capture.start);
  Text evidence(
      "The game runs at {:.2f} times real time. A frame lasts {:.1f} ms, and moves the game on by "
      "{:.1f}.",
      middle.speed(), middle.passed_ms / middle.frames, game_ms);
  if (too_slow)
    evidence = Text("{} Either it takes one fixed step in each frame, or its steps cannot keep up.",
                    evidence);
  return Finding{.cause = Cause::wrong_speed,
                 .evidence = evidence,
                 .level = {{{{from_s, game_ms}, {from_s + to_seconds(capture.length), game_ms}}}}};
}

/// The length of a step, if the picture moves only by whole steps that are long enough to see.
std::optional<Grid> grid_of_steps(const std::deque<FrameDetail>& frames, double frame_ms) {
  std::vector<double> moves;
  for (const std::size_t i : sample_of(frames.size())) {
    if (frames[i].game_ms > 0.05 * frame_ms) moves.push_back(frames[i].game_ms);
  }
  const std::optional<Grid> grid = grid_of(moves, 0.04);
  return grid && grid->period_ms >= std::max(4.0, 0.3 * frame_ms) ? grid : std::nullopt;
}

/// A frame counts only among even ones. After a long frame, a larger move is the right one.
std::optional<Finding> find_judder(const Capture& capture) {
  constexpr int even_needed = 5;
  const std::deque<FrameDetail>& frames = capture.details;
  std::vector<double> lengths;
  for (const std::size_t i : sample_of(frames.size())) {
    if (has_game_time(frames[i])) lengths.push_back(frames[i].passed_ms);
  }
  const double frame_ms = quantile(std::move(lengths), 0.5);
  const std::optional<Grid> grid = grid_of_steps(frames, frame_ms);
  if (!grid) return std::nullopt;

  const long usual = std::lround(frame_ms / grid->period_ms);
  FrameEnds ends(capture);
  SpotList spots;
  double judged = 0;
  double uneven = 0;
  std::pair range{usual, usual};
  int even = 0;
  double still_ms = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (!has_game_time(frames[i])) continue;
    even = std::abs(frames[i].passed_ms - frame_ms) < 0.45 * frame_ms ? even + 1 : 0;
    still_ms = frames[i].game_ms == 0 ? still_ms + frames[i].passed_ms : 0;
    const bool is_paused = still_ms > grid->period_ms + 2 * frame_ms;
    if (even < even_needed || is_paused) continue;
    ++judged;
    const long steps = grid->multiple(frames[i].game_ms).value_or(usual);
    if (steps == usual || std::abs(steps - usual) > 2) continue;
    ++uneven;
    range = {std::min(range.first, steps), std::max(range.second, steps)};
    spots.add({ends.seconds(i), frames[i].game_ms});
  }
  if (judged < 20 || uneven < std::max(0.02 * judged, 5.0)) return std::nullopt;
  return Finding{
      .cause = Cause::judder,
      .evidence = Text(
          "Frames are even, at {:.1f} ms, but the picture moves by whole steps of {:.1f} ms, from "
          "{} to {} of them in a frame. {:.0f}% of the frames differ from the usual move.",
          frame_ms, grid->period_ms, range.first, range.second, 100 * uneven / judged),
      .spots = spots.take()};
}

}  // namespace

bool has_implausible_game_time(const Capture& capture) {
  Pace whole;
  each_move(capture.details, [&](const Pace& move) { whole.add(move); });
  return whole.speed() > 30 || whole.speed() < 0.004;
}

std::optional<Finding> find_fault_of_game_time(const Capture& capture) {
  if (has_implausible_game_time(capture)) return std::nullopt;
  for (const auto find : {find_spiral, find_wrong_speed, find_judder}) {
    if (std::optional<Finding> finding = find(capture)) return finding;
  }
  return std::nullopt;
}

}  // namespace looplab::detail
