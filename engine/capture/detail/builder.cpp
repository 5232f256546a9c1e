#include "engine/capture/detail/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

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

/// The desktop's own frames are in any capture of the whole computer, and often the most.
bool is_compositor(const SwapChain& chain) {
  const std::string name = tidy(chain.process);
  return name == "dwm.exe" || name == "dwm";
}

}  // namespace

CaptureBuilder::CaptureBuilder(const CaptureInput& input, std::string_view tool, FrameChoice choice)
    : input_(input), tool_(tool), choice_(std::move(choice)) {
  if (tool == own_tool || tool == log_tool) own_.emplace();
}

void CaptureBuilder::name_column(Field field, std::string_view name) {
  columns_[field] = clean_name(name);
  if (field == Field::present_to_screen || field == Field::start_to_screen)
    has_latency_column_ = true;
}

void CaptureBuilder::add(std::int64_t line, const RowNames& names, const RowValues& values) {
  if (++rows_ > CaptureLimits::frames) refuse_frames(line);
  if (own_ && values[Field::warmup] > 0) {
    own_->leave_out(values);
    ++warmup_rows_;
    return;
  }
  Chain& chain = chain_of(line, names);
  const std::optional<double> frame_ms = chain.rendered_ms(values, frame_time_ms(values));
  if (!frame_ms) {
    if (!chain.is_within(choice_)) return;
    chain.note_odd_cells(line, values);
    chain.add_showing(values, has_latency_column_);
    return;
  }
  if (std::isnan(*frame_ms)) return chain.note_untimed(line);

  const Duration interval = from_ms(*frame_ms);
  const bool is_chosen = chain.advance(values, interval, choice_);
  frames_s_ = std::max(frames_s_, to_seconds(std::max(chain.clock(), chain.length() + interval)));
  if (frames_s_ > CaptureLimits::longest_capture_s)
    input_.fail(line, "the frames add up to more than the limit of 100 days");
  if (!is_chosen) {
    if (own_) own_->leave_out(values);
    return;
  }
  chain.note_odd_cells(line, values);
  CapturedFrame& frame =
      chain.add_frame(values, interval, chain.add_showing(values, has_latency_column_));
  if (own_) own_->add(names, values, frame, chain);
  if (tool_ == unreal_tool)
    chain.details.push_back({.render_ms = static_cast<float>(values[Field::render_thread])});
}

// Early versions of MangoHud wrote microseconds, and a game that uses its names may write seconds.
// The frame rate beside the time says which.
double CaptureBuilder::frame_time_ms(const RowValues& values) {
  const double time = values[Field::frame_time];
  if (const double one_second = time * values[Field::fps]; !ms_per_unit_ && one_second > 0)
    ms_per_unit_ = one_second > 200'000 ? 0.001 : one_second > 0.5 && one_second < 2 ? 1000 : 1;
  return time * ms_per_unit_.value_or(1);
}

Chain& CaptureBuilder::chain_of(std::int64_t line, const RowNames& names) {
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

std::vector<Chain*> CaptureBuilder::chains_by_size() {
  std::vector<Chain*> chains;
  for (auto& [names, chain] : chains_) {
    if (chain.about.frames > 0) chains.push_back(&chain);
  }
  std::ranges::sort(chains, [](const Chain* a, const Chain* b) {
    if (is_compositor(a->about) != is_compositor(b->about)) return is_compositor(b->about);
    if (a->about.frames != b->about.frames) return a->about.frames > b->about.frames;
    return a->about.selector() < b->about.selector();
  });
  return chains;
}

Chain& CaptureBuilder::choose(const std::vector<Chain*>& chains) const {
  const std::string& process = choice_.process;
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

Capture CaptureBuilder::finish(std::int64_t cut_line) {
  const std::vector<Chain*> chains = chains_by_size();
  if (chains.empty() && frames_s_ > 0) {
    throw Error(ErrorCode::bad_value,
                fmt::format("{} has no whole frame in the chosen part; it is {:.2f} s long",
                            input_.path().string(), frames_s_));
  }
  if (chains.empty()) {
    input_.fail(input_.line_number(), cut_line > 0 && rows_ == 0
                                          ? "the only row is cut short, so there are no frames"
                                          : "the file ends before any row has a frame time");
  }
  Chain& chain = choose(chains);
  if (chain.length() == Duration::zero()) input_.fail(0, "every frame time is 0");

  const std::string wanted = tidy(choice_.process);
  Capture capture{.path = input_.path(),
                  .tool = tool_,
                  .choice = choice_,
                  .is_own = tool_ == own_tool,
                  .is_log = tool_ == log_tool,
                  .has_render_thread = tool_ == unreal_tool,
                  .cut_line = cut_line,
                  .process_was_ignored = !wanted.empty() && !answers_to(chain.about, wanted),
                  .warmup_rows = warmup_rows_};
  chain.fill(capture, columns_);
  if (own_) capture.processor_is_derived = false;
  for (const Chain* other : chains) {
    if (other != &chain) capture.others.push_back(other->about);
    if (other->about.title().find(replacement_character) != std::string::npos)
      capture.has_mended_name = true;
  }
  add_frame_figures(capture);
  if (own_) own_->add_to(capture);
  return capture;
}

}  // namespace looplab::detail
