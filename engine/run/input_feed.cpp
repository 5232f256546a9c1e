#include "engine/run/input_feed.hpp"

#include <numbers>
#include <utility>

#include "engine/scene/bindings.hpp"

namespace looplab::detail {
namespace {

/// The first of a jump or a kick, or else the first of all.
std::optional<Input> input_to_tap(const Scene& scene) {
  const BoundInputs bound = bound_inputs(scene);
  std::optional<Input> first;
  each_input(bound.triggers.any() ? bound.triggers : bound.all,
             [&](Input input) { first = first.value_or(input); });
  return first;
}

}  // namespace

void InputFeed::add(InputChange change) {
  // If the world takes nothing for long, only where this input ends up still matters.
  if (pending_.changes.size() + input_names.size() >= ReadInput::most_changes)
    std::erase_if(pending_.changes, [&](InputChange old) { return old.input == change.input; });
  pending_.changes.push_back(change);
}

void InputFeed::add_taps(const Scene& scene, double per_second, Time now) {
  // From half of the mean gap to one and a half, so that the taps never keep time with the frames.
  const auto gap = [&] {
    return from_seconds((0.5 + std::fmod(++taps_ * std::numbers::phi, 1.0)) / per_second);
  };
  if (per_second == 0) next_tap_.reset();
  if (per_second > 0 && !next_tap_) next_tap_ = now + gap();
  for (;;) {
    if (tapped_ && release_at_ <= now) add({*std::exchange(tapped_, {}), 0});
    if (tapped_ || !next_tap_ || *next_tap_ > now) return;
    tapped_ = input_to_tap(scene);
    if (tapped_) add({*tapped_, 100});
    release_at_ = *next_tap_ + tap_length;
    *next_tap_ += gap();
  }
}

}  // namespace looplab::detail
