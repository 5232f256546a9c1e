#include "engine/capture/detail/chain.hpp"

#include <algorithm>
#include <utility>

#include "engine/capture/detail/frame_figures.hpp"

namespace looplab::detail {
namespace {

/// If each row is a frame, its time is also the time since the row before. The majority decides, as
/// a log can have gaps.
bool are_samples(const std::deque<CapturedFrame>& frames, const std::vector<Time>& elapsed,
                 Duration rounding) {
  if (elapsed.size() != frames.size() || elapsed.back() == elapsed.front()) return false;
  std::size_t differing = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const auto fits = [&](Duration frame) {
      return std::chrono::abs(elapsed[i] - elapsed[i - 1] - frame) <= frame / 5 + rounding;
    };
    differing += fits(frames[i].interval) || fits(frames[i - 1].interval) ? 0 : 1;
  }
  return 2 * differing >= frames.size();
}

}  // namespace

bool DiscardCount::add(const RowValues& values, bool has_latency_column) {
  using enum Field;
  const double flag = values[dropped];
  const bool has_interval = values[shown_interval] > 0;
  // CapFrameX stores a missing latency as 0.
  const bool has_latency = std::abs(values[present_to_screen]) > 0 || values[start_to_screen] > 0;
  const bool in_doubt =
      values.is_odd(dropped) || values.is_odd(present_to_screen) || values.is_odd(start_to_screen);
  const bool lacks_latency =
      has_latency_column && !has_latency && !in_doubt && (flag != 0 || !has_interval);

  latency_.is_used = latency_.is_used || has_latency;
  latency_.discarded += flag > 0 || lacks_latency ? 1 : 0;
  flag_.is_used = flag_.is_used || !std::isnan(flag);
  flag_.discarded += flag > 0 ? 1 : 0;
  interval_.is_used = interval_.is_used || has_interval;
  interval_.discarded += has_interval || values.is_odd(shown_interval) ? 0 : 1;
  if (flag > 0 || (lacks_latency && (latency_.is_used || !has_interval))) return false;
  return latency_.is_used || flag_.is_used || !interval_.is_used || has_interval;
}

std::optional<std::int64_t> DiscardCount::total() const {
  for (const Sign& sign : {latency_, flag_, interval_}) {
    if (sign.is_used) return sign.discarded;
  }
  return std::nullopt;
}

// A present that is shown twice has two rows with the same time, which must count only once.
std::optional<double> Chain::rendered_ms(const RowValues& values, double frame_ms) {
  const bool repeats = frame_ms == std::exchange(last_row_ms_, frame_ms);
  if (values[Field::generated] > 0) {
    if (repeats) return std::nullopt;
    last_generated_ms_ = std::isnan(frame_ms) ? 0 : frame_ms;
    generated_ms_ += last_generated_ms_;
    return std::nullopt;
  }
  const double twice_ms = repeats ? last_generated_ms_ : 0;
  last_generated_ms_ = 0;
  return frame_ms + std::min(std::exchange(generated_ms_, 0) - twice_ms,
                             1000 * CaptureLimits::longest_frame_s);
}

bool Chain::advance(const RowValues& values, Duration interval, const FrameChoice& choice) {
  const double elapsed_ns = values[Field::elapsed_ns];
  const bool has_own_time = !std::isnan(elapsed_ns) || !std::isnan(last_elapsed_ns_);
  if (!has_own_time || std::isnan(last_elapsed_ns_)) {
    last_gap_ = interval;
  } else if (elapsed_ns >= last_elapsed_ns_) {  // otherwise the gap before stands in
    last_gap_ = Duration(std::llround(elapsed_ns - last_elapsed_ns_));
  }
  last_elapsed_ns_ = std::isnan(elapsed_ns)
                         ? last_elapsed_ns_ + static_cast<double>(last_gap_.count())
                         : elapsed_ns;
  row_began_ = std::exchange(clock_, clock_ + last_gap_);

  constexpr Duration rounding = std::chrono::microseconds(100);
  return row_began_ >= choice.from - rounding && clock_ - rounding <= choice.to;
}

void Chain::note_odd_cells(std::int64_t line, const RowValues& values) {
  if (values.odd.none()) return;
  if (odd_cells_ == 0) {
    first_odd_line_ = line;
    while (!values.odd[first_odd_field_]) ++first_odd_field_;
  }
  odd_cells_ += static_cast<std::int64_t>(values.odd.count());
}

bool Chain::add_showing(const RowValues& values, bool has_latency_column) {
  generated_ += values[Field::generated] > 0 ? 1 : 0;
  if (!discards_.add(values, has_latency_column)) return false;
  if (const double ms = values[Field::shown_interval]; ms > 0)
    shown.push_back({static_cast<float>(ms), static_cast<std::uint32_t>(frames_.size())});
  return true;
}

CapturedFrame& Chain::add_frame(const RowValues& values, Duration interval, bool was_shown) {
  using enum Field;
  if (frames_.empty()) start_ = row_began_;
  length_ += interval;
  ++about.frames;
  if (!std::isnan(last_elapsed_ns_)) elapsed_.push_back(clock_);
  vsync_.add(values[sync_interval]);
  composed_.add(values[composed]);
  may_tear_.add(values[may_tear]);
  for (std::size_t i = 0; was_shown && i < latency_starts; ++i) {
    const double ms = values.at(index_of(pc_latency) + i);
    if (ms > 0 && has_room(latencies_.at(i))) latencies_.at(i).add(from_ms(ms));
  }

  CapturedFrame& frame = frames_.emplace_back(CapturedFrame{
      .interval = interval,
      .processor_ms = static_cast<float>(std::fmax(values[processor], values[game_thread])),
      .gpu_ms = static_cast<float>(std::fmax(values[gpu], values[gpu_time])),
      .animation_error_ms = static_cast<float>(
          was_shown || values[animation_error] != 0 ? std::abs(values[animation_error]) : no_value),
      .gpu_load = static_cast<float>(values[gpu_load] / 100)});
  has_processor_times_ = has_processor_times_ || !std::isnan(frame.processor_ms);
  // This is how PresentMon 2 works out CPUBusy: from the end of one present to the next.
  const double waited_ms = std::exchange(last_in_present_ms_, values[in_present]);
  if (!has_processor_times_ && !std::isnan(waited_ms))
    frame.processor_ms = static_cast<float>(std::max(to_ms(interval) - waited_ms, 0.0));
  return frame;
}

void Chain::note_untimed(std::int64_t line) {
  if (untimed_rows_++ == 0) first_untimed_line_ = line;
}

void Chain::fill(Capture& capture, const PerField<std::string>& columns) {
  capture.chosen = about;
  capture.frames = std::move(frames_);
  capture.details = std::move(details);
  capture.shown = std::move(shown);
  capture.start = start_;
  capture.length = length_;
  capture.knows_shown = discards_.total().has_value();
  capture.figures.discarded_frames = discards_.total().value_or(0);
  capture.processor_is_derived = !has_processor_times_;
  if (generated_ > 0) capture.generated_frames = generated_;
  for (std::size_t i = 0; i < latency_starts; ++i)
    capture.latencies.at(i) = {columns.at(index_of(Field::pc_latency) + i), latencies_.at(i)};
  capture.presenting = {vsync_.majority(), composed_.majority() == true,
                        may_tear_.majority() == true};
  capture.untimed_rows = untimed_rows_;
  capture.first_untimed_line = first_untimed_line_;
  capture.odd_cells = odd_cells_;
  capture.first_odd_line = first_odd_line_;
  capture.first_odd_column = columns.at(first_odd_field_);

  // An odd first time must not make all the rows lose theirs.
  if (!elapsed_.empty())
    elapsed_.insert(elapsed_.begin(), capture.frames.size() - elapsed_.size(), elapsed_.front());
  capture.may_be_sampled = capture.tool == mangohud_tool && elapsed_.empty();
  // A spreadsheet may keep only six digits of the elapsed time.
  const Duration rounding =
      std::chrono::microseconds(250) + Duration(std::llround(std::fmax(last_elapsed_ns_, 0) / 1e5));
  const bool is_afterburners = capture.tool == afterburner_tool;
  if (elapsed_.empty() || !(is_afterburners || are_samples(capture.frames, elapsed_, rounding)))
    return;
  capture.sampled_at = std::move(elapsed_);
  capture.start = capture.choice.from > Duration::zero() ? capture.sampled_at.front() : Time();
  const Time first = capture.sampled_at.front();
  for (Time& time : capture.sampled_at) time -= first;
  capture.length = capture.sampled_at.back();
  // Each of Afterburner's rates covers the time since the sample before, and so does the first.
  const auto gaps = std::ssize(capture.sampled_at) - 1;
  if (is_afterburners)
    capture.length +=
        capture.length > Duration::zero() ? capture.length / gaps : std::chrono::seconds(1);
}

}  // namespace looplab::detail
