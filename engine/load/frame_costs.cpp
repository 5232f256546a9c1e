#include "engine/load/frame_costs.hpp"

#include <utility>

namespace looplab::detail {

std::optional<CapturedLoad::Frame> FrameCosts::row(const LoadOptions& options,
                                                   std::size_t ahead) const {
  const CapturedLoad* load = options.load;
  if (load == nullptr) return std::nullopt;
  const std::size_t index = (load == load_ ? frames_drawn_ : 0) + ahead;
  CapturedLoad::Frame frame = load->frames.at(index % load->frames.size());
  if (!is_running_) frame.processor.logic = load->first_logic.value_or(frame.processor.logic);
  if (!load->has_render) {
    frame.processor.render = std::min(from_ms(options.render_cost_ms), frame.processor.logic);
    frame.processor.logic -= frame.processor.render;
  }
  // A frame with no GPU time at all would bypass the emulated GPU, and overtake those in it.
  frame.gpu = load->has_gpu ? std::max(frame.gpu, Duration(1)) : from_ms(options.gpu_cost_ms);
  return frame;
}

std::optional<CapturedLoad::Frame> FrameCosts::to_draw(const LoadOptions& options) const {
  return row(options, 0);
}

std::optional<FrameCost> FrameCosts::to_update(const LoadOptions& options) const {
  // A game thread is one frame ahead of the drawing, and has none of that to make up for.
  const bool ahead = options.stepping == Stepping::game_thread;
  const auto frame = row(options, ahead && is_running_ ? 1 : 0);
  if (!frame) return std::nullopt;
  const FrameCost& cost = frame->processor;
  const Duration unclaimed_steps(steps_.load());
  Duration done = ahead && unclaimed_steps > Duration::zero() ? unclaimed_steps : last_steps_;
  if (!ahead) done += std::max(last_own_render_ - cost.render, Duration());
  const Duration serial = cost.serial - done;
  return FrameCost{.logic = std::max(cost.logic + std::min(serial, Duration()), Duration()),
                   .serial = std::max(serial, Duration())};
}

Duration FrameCosts::to_submit(const LoadOptions& options) const {
  const auto frame = to_draw(options);
  if (!frame) return from_ms(options.render_cost_ms);
  return std::max(frame->processor.render - last_own_render_, Duration());
}

void FrameCosts::start(const LoadOptions& options) {
  is_running_ = true;
  if (options.stepping != Stepping::game_thread) logic_ = spikes_ = 0;
}

void FrameCosts::claim_work() {
  const Duration spikes(spikes_.exchange(0));
  last_steps_ = Duration(steps_.exchange(0));
  claimed_ = {.logic = std::max(Duration(logic_.exchange(0)) - spikes, Duration()),
              .serial = spikes + last_steps_};
}

FrameCost FrameCosts::end_frame(const LoadOptions& options) {
  frames_drawn_ = std::exchange(load_, options.load) == options.load ? frames_drawn_ + 1 : 1;
  last_own_render_ = std::exchange(own_render_, {});
  FrameCost cost = std::exchange(claimed_, {});
  cost.render = last_own_render_ + std::exchange(submission_, {});
  return cost;
}

}  // namespace looplab::detail
