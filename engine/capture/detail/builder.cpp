#include "engine/capture/detail/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/capture/detail/csv_header.hpp"
#include "engine/capture/detail/frame_figures.hpp"
#include "engine/core/error.hpp"
#include "engine/core/utf8.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

constexpr std::size_t longest_name = 260;  // Windows' limit for a file's name

/// As valid UTF-8, on one line.
std::string clean_name(std::string_view name) { return printable(valid_utf8(name)); }

bool answers_to(const SwapChain& chain, const std::string& wanted) {
  const std::string name = tidy(chain.process);
  return name == wanted || name == wanted + ".exe" || name + ".exe" == wanted ||
         chain.process_id == wanted || tidy(chain.address) == wanted ||
         tidy(chain.selector()) == wanted;
}

/// If each row is a frame, its time is also the time since the row before. The majority decides, as
/// a log can have gaps.
bool are_samples(const std::deque<CapturedFrame>& frames, const std::vector<Time>& elapsed) {
  if (elapsed.size() != frames.size() || elapsed.back() == elapsed.front()) return false;
  std::size_t differing = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    // A spreadsheet may keep only six digits of the elapsed time.
    const Duration slack = std::chrono::microseconds(250) + elapsed[i] / 100'000;
    const auto fits = [&](Duration frame) {
      return std::chrono::abs(elapsed[i] - elapsed[i - 1] - frame) <= frame / 5 + slack;
    };
    differing += fits(frames[i].interval) || fits(frames[i - 1].interval) ? 0 : 1;
  }
  return 2 * differing >= frames.size();
}

}  // namespace

CaptureBuilder::CaptureBuilder(const CaptureInput& input, std::string_view tool)
    : input_(input), tool_(tool) {
  if (tool == own_tool || tool == log_tool) own_.emplace();
}

void CaptureBuilder::add(std::int64_t line, const RowNames& names, const RowValues& values) {
  if (++rows_ > CaptureLimits::frames) refuse_frames(line);
  if (own_ && values[Field::warmup] > 0) {
    own_->leave_out(values);
    ++warmup_rows_;
    return;
  }
  Chain& chain = chain_of(line, names);
  const double frame_ms = frame_time_ms(values);
  const double last_in_present_ms =
      std::exchange(chain.last_in_present_ms, values[Field::in_present]);
  if (std::isnan(frame_ms)) {
    if (chain.untimed_rows++ == 0) chain.first_untimed_line = line;
    return;
  }

  CapturedFrame frame{
      .interval = from_ms(frame_ms),
      .processor_ms = static_cast<float>(values[Field::processor]),
      .gpu_ms = static_cast<float>(values[Field::gpu]),
      .animation_error_ms = static_cast<float>(std::abs(values[Field::animation_error]))};
  if (own_) own_->add(names.at(index_of(Field::basis)), values, frame);
  chain.has_processor_times = chain.has_processor_times || !std::isnan(frame.processor_ms);
  // This is how PresentMon 2 works out CPUBusy: from the end of one present to the next.
  if (!chain.has_processor_times && !std::isnan(last_in_present_ms))
    frame.processor_ms = static_cast<float>(std::max(frame_ms - last_in_present_ms, 0.0));
  chain.frames.push_back(frame);
  chain.length += frame.interval;
  if (to_seconds(chain.length) > CaptureLimits::longest_capture_s)
    input_.fail(line, "the frames add up to more than the limit of 100 days");
  if (const double ns = values[Field::elapsed_ns]; !std::isnan(ns))
    chain.elapsed.emplace_back(std::llround(ns));
  note_showing(chain, values);
}

// Early versions of MangoHud wrote microseconds. The frame rate beside the time says which.
double CaptureBuilder::frame_time_ms(const RowValues& values) {
  const double time = values[Field::frame_time];
  if (const double one_second = time * values[Field::fps]; !ms_per_unit_ && one_second > 0)
    ms_per_unit_ = one_second > 200'000 ? 0.001 : 1;
  return time * ms_per_unit_.value_or(1);
}

void CaptureBuilder::note_showing(Chain& chain, const RowValues& values) {
  const double dropped = values[Field::dropped];
  const double interval_ms = values[Field::shown_interval];
  chain.marks_dropped = chain.marks_dropped || !std::isnan(dropped);
  const bool shown = std::isnan(dropped)
                         ? interval_ms > 0 || std::abs(values[Field::shown_after]) > 0
                         : dropped == 0;
  chain.knows_shown = chain.knows_shown || shown || chain.marks_dropped;
  if (chain.marks_dropped ? dropped > 0 : !shown) ++chain.dropped;
  if (shown && interval_ms > 0 && has_room(chain.shown_intervals))
    chain.shown_intervals.add(from_ms(interval_ms));
}

CaptureBuilder::Chain& CaptureBuilder::chain_of(std::int64_t line, const RowNames& names) {
  if (latest_ != nullptr && std::ranges::equal(latest_->first, std::span(names).first<3>()))
    return latest_->second;
  const auto [place, is_new] = chains_.try_emplace({names[0], names[1], names[2]});
  latest_ = &*place;
  if (!is_new) return place->second;

  if (chains_.size() > CaptureLimits::swap_chains) {
    input_.fail(line, fmt::format("more than the limit of {} processes and swap chains",
                                  with_thousands(CaptureLimits::swap_chains)));
  }
  for (const std::string& name : place->first) {
    if (name.size() > longest_name) {
      input_.fail(line, fmt::format("the name {} is longer than the limit of {} bytes",
                                    in_quotes(name), longest_name));
    }
  }
  place->second.about = {clean_name(names[0]), clean_name(names[1]), clean_name(names[2])};
  return place->second;
}

void CaptureBuilder::name_only_process(std::string_view name) {
  if (latest_ != nullptr && name.size() <= longest_name)
    latest_->second.about.process = printable(name);
}

void CaptureBuilder::refuse_frames(std::int64_t line) const {
  input_.fail(
      line, fmt::format("more than the limit of {} frames", with_thousands(CaptureLimits::frames)));
}

std::vector<CaptureBuilder::Chain*> CaptureBuilder::chains_by_size() {
  std::vector<Chain*> chains;
  for (auto& [names, chain] : chains_) {
    chain.about.frames = std::ssize(chain.frames);
    if (!chain.frames.empty()) chains.push_back(&chain);
  }
  std::ranges::sort(chains, [](const Chain* a, const Chain* b) {
    if (a->about.frames != b->about.frames) return a->about.frames > b->about.frames;
    return a->about.selector() < b->about.selector();
  });
  return chains;
}

CaptureBuilder::Chain& CaptureBuilder::choose(const std::vector<Chain*>& chains,
                                              std::string_view process) const {
  const std::string wanted = tidy(process);
  std::vector<std::string_view> names;
  for (Chain* chain : chains) {
    if (wanted.empty() || answers_to(chain->about, wanted)) return *chain;
    const std::string& name = chain->about.process;
    if (names.size() < 10 && !name.empty() && std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  if (names.empty()) return *chains.at(0);
  throw Error(ErrorCode::bad_value,
              fmt::format("{} has no frames of the process {}; choose {}", input_.path().string(),
                          in_quotes(process), list_of(names)));
}

Capture CaptureBuilder::finish(std::string_view process, std::int64_t cut_line) {
  const std::vector<Chain*> chains = chains_by_size();
  if (chains.empty()) {
    input_.fail(input_.line_number(), cut_line > 0 && rows_ == 0
                                          ? "the only row is cut short, so there are no frames"
                                          : "the file ends before any row has a frame time");
  }
  Chain& chain = choose(chains, process);
  if (chain.length == Duration::zero()) input_.fail(0, "every frame time is 0");

  Capture capture{
      .path = input_.path(),
      .tool = tool_,
      .chosen = chain.about,
      .frames = std::move(chain.frames),
      .length = chain.length,
      .knows_shown = chain.knows_shown,
      .processor_is_derived = !chain.has_processor_times,
      .cut_line = cut_line,
      .untimed_rows = chain.untimed_rows,
      .first_untimed_line = chain.first_untimed_line,
      .process_was_ignored = !tidy(process).empty() && !answers_to(chain.about, tidy(process))};
  for (const Chain* other : chains) {
    if (other != &chain) capture.others.push_back(other->about);
    if (other->about.title().find(replacement_character) != std::string::npos)
      capture.has_mended_name = true;
  }
  capture.warmup_rows = warmup_rows_;
  capture.may_be_sampled = tool_ == sampling_tool && chain.elapsed.size() != capture.frames.size();
  if (are_samples(capture.frames, chain.elapsed)) {
    capture.sampled_at = std::move(chain.elapsed);
    const Time first = capture.sampled_at.front();
    for (Time& time : capture.sampled_at) time -= first;
    capture.length = capture.sampled_at.back();
  }
  capture.figures.shown_fps = chain.shown_intervals.rate();
  capture.figures.discarded_frames = chain.knows_shown ? chain.dropped : 0;
  add_frame_figures(capture);
  capture.is_own = tool_ == own_tool;
  capture.is_log = tool_ == log_tool;
  if (own_) own_->add_to(capture);
  return capture;
}

}  // namespace looplab::detail
