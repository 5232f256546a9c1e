#include "engine/sim/controls.hpp"

#include <algorithm>
#include <utility>

namespace looplab {
namespace {

std::int64_t how_many(const InputSet& inputs) { return static_cast<std::int64_t>(inputs.count()); }

}  // namespace

bool Controls::State::apply(InputChange change) {
  held[change.input] = change.percent > 0;
  return std::exchange(percent.at(change.input), change.percent) == 0 && change.percent > 0;
}

void Controls::set_way(InputWay way) {
  if (std::exchange(way_, way) != way) settle();
}

void Controls::settle() {
  seen_ = latest_;
  queue_.clear();
  went_down_ = unseen_ = doubled_ = {};
}

void Controls::read(const ReadInput& reading) {
  if (way_ == InputWay::polled) {
    note(reading);
  } else {
    queue(reading);
  }
}

void Controls::begin_step() {
  if (way_ == InputWay::polled) {
    look_at_notes();
  } else {
    take_from_queue();
  }
}

float Controls::drive(const Binding& binding) const {
  const auto most_pressed = [this](const InputSet& inputs) {
    int most = 0;
    each_input(inputs & seen_.held,
               [&](Input input) { most = std::max<int>(most, seen_.percent.at(input)); });
    return most;
  };
  return static_cast<float>(most_pressed(binding.forward) - most_pressed(binding.back)) / 100;
}

// Polled

void Controls::note(const ReadInput& reading) {
  std::int64_t presses = 0;
  for (const InputChange change : reading.changes) presses += latest_.apply(change) ? 1 : 0;
  went_down_ = latest_.held & ~seen_.held;
  seen_ = latest_;

  // A trigger has its chance in one frame only. Any other input has it until it is released.
  const InputSet missed = unseen_ & (triggers_ | ~seen_.held);
  unseen_ = (unseen_ & ~missed) | went_down_;
  doubled_.reset();
  counts_.presses += presses;
  counts_.lost_presses += how_many(missed) + presses - how_many(went_down_);
}

void Controls::look_at_notes() {
  const InputSet again = went_down_ & triggers_ & ~unseen_ & ~doubled_;
  counts_.doubled_presses += how_many(again);
  doubled_ |= again;
  unseen_.reset();
}

// Events

void Controls::queue(const ReadInput& reading) {
  for (const InputChange change : reading.changes) {
    if (latest_.apply(change)) ++counts_.presses;
    queue_.push_back(change);
    if (queue_.size() <= longest_queue) continue;
    if (seen_.apply(queue_.front())) ++counts_.lost_presses;
    queue_.erase(queue_.begin());
  }
}

void Controls::take_from_queue() {
  went_down_.reset();
  InputSet waiting;
  std::size_t kept = 0;
  for (const InputChange change : queue_) {
    if (change.percent == 0 && went_down_[change.input]) waiting.set(change.input);
    if (waiting[change.input]) {
      queue_[kept++] = change;
    } else if (seen_.apply(change)) {
      went_down_.set(change.input);
    }
  }
  queue_.resize(kept);
}

}  // namespace looplab
