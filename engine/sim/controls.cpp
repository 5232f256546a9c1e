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
  farthest_ = {};
  went_down_ = queued_ = {};
  noted_ = unseen_ = doubled_ = {};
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
    take_queued();
  }
}

int Controls::presses_of(const InputSet& inputs) const {
  int presses = 0;
  each_input(inputs, [&](Input input) { presses += went_down_.at(input); });
  return presses;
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
  noted_ = latest_.held & ~seen_.held;
  for (std::size_t i = 0; i < noted_.size(); ++i) went_down_[i] = noted_[i] ? 1 : 0;
  seen_ = latest_;

  // A trigger has its chance in one frame only. Any other input has it until it is released.
  const InputSet missed = unseen_ & (triggers_ | ~seen_.held);
  unseen_ = (unseen_ & ~missed) | noted_;
  doubled_.reset();
  counts_.presses += presses;
  counts_.lost_presses += how_many(missed) + presses - how_many(noted_);
}

void Controls::look_at_notes() {
  const InputSet again = noted_ & triggers_ & ~unseen_ & ~doubled_;
  counts_.doubled_presses += how_many(again);
  doubled_ |= again;
  unseen_.reset();
}

// Events

void Controls::queue(const ReadInput& reading) {
  for (const InputChange change : reading.changes) {
    if (latest_.apply(change)) {
      ++counts_.presses;
      ++queued_.at(change.input);
    }
    if (queued_.at(change.input) > 0 && change.percent > farthest_.percent.at(change.input))
      farthest_.apply(change);
  }
}

void Controls::take_queued() {
  seen_ = latest_;
  each_input(farthest_.held & ~latest_.held,
             [this](Input tapped) { seen_.apply({tapped, farthest_.percent.at(tapped)}); });
  went_down_ = std::exchange(queued_, {});
  farthest_ = {};
}

}  // namespace looplab
