#include "engine/tick/tick_table.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

void check(TickState state, bool needs_world, std::string_view name) {
  if (needs_world && state.group == TickGroup::during_physics) {
    throw Error(ErrorCode::bad_value,
                fmt::format("the tick {} uses the world, so it cannot run in DuringPhysics",
                            in_quotes(name)));
  }
  if (state.interval < Duration::zero()) {
    throw Error(ErrorCode::bad_value,
                fmt::format("the tick {} has a negative interval", in_quotes(name)));
  }
}

std::size_t index_of(TickGroup group) { return static_cast<std::size_t>(group); }

}  // namespace

TickTable::Id TickTable::add(TickCall call, bool needs_world, const TickSpec& spec) {
  check(spec.state, needs_world, spec.name);
  if (!stepping_) drop_dead_slots();
  if (slots_.size() == most_ticks) {
    throw Error(ErrorCode::endless_spawning,
                fmt::format("adding {} would make more than the limit of {} ticks",
                            in_quotes(spec.name), with_thousands(most_ticks)));
  }
  if (free_ids_.empty()) {
    free_ids_.push_back(static_cast<Id>(slot_of_.size()));
    slot_of_.emplace_back();
  }
  const Slot slot{.id = free_ids_.back(),
                  .kind = kind_named(spec.name),
                  .can_ever_tick = spec.can_ever_tick,
                  .needs_world = needs_world,
                  .wanted = spec.state,
                  .first_after = spec.first_after};
  free_ids_.pop_back();
  append(slot, call, now_, {});

  TickKind& kind = kinds_[slot.kind];
  kind.needs_world = needs_world || (kind.count > 0 && kind.needs_world);
  kind.can_ever_tick = spec.can_ever_tick;
  ++kind.count;
  set_state(slot.id, spec.state);
  return slot.id;
}

std::uint32_t TickTable::kind_named(std::string_view name) {
  if (!batches_.empty() && kinds_[batches_.back().kind].name == name) return batches_.back().kind;
  const std::size_t index = std::ranges::find(kinds_, name, &TickKind::name) - kinds_.begin();
  if (index == kinds_.size()) kinds_.push_back({std::string(name)});
  return static_cast<std::uint32_t>(index);
}

void TickTable::append(const Slot& slot, TickCall call, Time last_run, Alarm alarm) {
  slot_of_[slot.id] = static_cast<std::uint32_t>(slots_.size());
  slots_.push_back(slot);
  calls_.push_back(call);
  last_run_.push_back(last_run);
  alarms_.push_back(alarm);
  if (slots_.size() % SlotSet::word_bits == 1) {
    for (SlotSet& ready : ready_) ready.grow_to(slots_.size());
    timed_.grow_to(slots_.size());
  }
  if (batches_.empty() || batches_.back().kind != slot.kind) batches_.push_back({0, slot.kind});
  batches_.back().end = slots_.size();
}

void TickTable::remove(Id id) {
  const std::size_t slot = slot_of_[id];
  disarm(slot);
  slots_[slot].alive = slots_[slot].wanted.enabled = false;
  --kinds_[slots_[slot].kind].count;
  ++dead_;
  free_ids_.push_back(id);
}

void TickTable::set_state(Id id, TickState state) {
  const std::size_t slot = slot_of_[id];
  TickKind& kind = kinds_[slots_[slot].kind];
  check(state, slots_[slot].needs_world, kind.name);
  state.enabled = state.enabled && slots_[slot].can_ever_tick;
  slots_[slot].wanted = kind.state = state;
  if (!state.enabled) {
    disarm(slot);
  } else if (stepping_) {
    unsettled_.push_back(slot);
  } else {
    settle(slot);
  }
}

bool TickTable::set_state_of_all(std::string_view name, TickState state) {
  const auto kind = std::ranges::find(kinds_, name, &TickKind::name);
  if (kind == kinds_.end() || (kind->needs_world && state.group == TickGroup::during_physics))
    return false;
  for (const Slot& slot : slots_) {
    if (slot.alive && std::cmp_equal(slot.kind, kind - kinds_.begin())) set_state(slot.id, state);
  }
  return true;
}

// Brings a slot's bit and timer into line with what is wanted. Only between steps.
void TickTable::settle(std::size_t slot) {
  Slot& tick = slots_[slot];
  if (!tick.wanted.enabled || tick.wanted == tick.armed) return;
  const bool only_moves = tick.armed.enabled && tick.armed.interval == tick.wanted.interval;
  // Time while disabled does not count, and a tick with no interval has just run.
  if (!tick.armed.enabled || tick.armed.interval == Duration::zero()) last_run_[slot] = now_;

  ready_[index_of(tick.armed.group)].erase(slot);
  tick.armed = tick.wanted;
  arm(slot);
  if (only_moves) return;
  const std::uint32_t serial = ++alarms_[slot].serial;
  if (tick.armed.interval == Duration::zero()) return;
  const Duration wait = std::exchange(tick.first_after, {}).value_or(tick.armed.interval);
  timers_.add(
      {last_run_[slot] + wait, tick.armed.interval, static_cast<std::uint32_t>(slot), serial});
}

void TickTable::arm(std::size_t slot) {
  const TickState& state = slots_[slot].armed;
  alarms_[slot].group = static_cast<std::uint8_t>(state.group);
  if (state.interval == Duration::zero()) {
    timed_.erase(slot);
    ready_[index_of(state.group)].insert(slot);
  } else {
    timed_.insert(slot);
  }
}

void TickTable::disarm(std::size_t slot) {
  TickState& armed = slots_[slot].armed;
  ready_[index_of(armed.group)].erase(slot);
  armed.enabled = false;
  ++alarms_[slot].serial;
}

void TickTable::begin_step(Seconds dt) {
  drop_dead_slots();
  stepping_ = true;
  // Rounded up, so that 30 steps of 1/30 s are not a few nanoseconds short of a 1 s interval.
  now_ += std::chrono::ceil<Duration>(dt - Seconds(1e-12));
  timers_.advance(now_, [this](const TimerWheel::Timer& timer) {
    const Alarm alarm = alarms_[timer.slot];
    if (alarm.serial != timer.serial) return false;
    ready_[alarm.group].insert(timer.slot);
    return true;
  });
}

void TickTable::end_step() {
  stepping_ = false;
  for (const std::size_t slot : unsettled_) settle(slot);
  unsettled_.clear();
}

// Slots are never reused, as that would break the order. They are closed up once half are dead.
void TickTable::drop_dead_slots() {
  if (2 * dead_ <= slots_.size()) return;
  const auto slots = std::exchange(slots_, {});
  const auto calls = std::exchange(calls_, {});
  const auto last_runs = std::exchange(last_run_, {});
  const auto alarms = std::exchange(alarms_, {});
  ready_ = {};
  timed_ = {};
  batches_.clear();
  dead_ = 0;
  for (std::size_t old = 0; old < slots.size(); ++old) {
    if (!slots[old].alive) continue;
    append(slots[old], calls[old], last_runs[old], alarms[old]);
    if (slots[old].armed.enabled) arm(slots_.size() - 1);
  }
  timers_.renumber([&](TimerWheel::Timer& timer) {
    if (alarms[timer.slot].serial != timer.serial) return false;
    timer.slot = slot_of_[slots[timer.slot].id];
    return true;
  });
}

}  // namespace looplab
