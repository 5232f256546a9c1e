#include "engine/tick/tick_runner.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

void TickRunner::run(void* world, Seconds dt, const std::function<void()>& physics,
                     Executor& executor) {
  using enum TickGroup;
  phases_ = {};
  table_.begin_step(dt);
  const std::size_t old_slots = table_.slots_.size();
  try {
    run_group(pre_physics, world, dt);
    run_group(start_physics, world, dt);

    constexpr auto during = static_cast<std::size_t>(during_physics);
    if (table_.ready_[during].next(0) == SlotSet::none) {
      physics();  // not worth waking a worker for
    } else {
      executor.run_both(physics, [this, dt] { run_group(during_physics, nullptr, dt); });
      phases_[during].on_worker = executor.is_parallel();
    }

    for (const TickGroup group : {end_physics, post_physics, post_update_work, last_demotable}) {
      run_group(group, world, dt);
    }
    run_newly_spawned(old_slots, world, dt);
  } catch (...) {
    table_.end_step();
    throw;
  }
  table_.end_step();
}

void TickRunner::run_group(TickGroup group, void* world, Seconds dt) {
  SlotSet& ready = table_.ready_[static_cast<std::size_t>(group)];
  PhaseTiming& phase = phases_[static_cast<std::size_t>(group)];
  std::size_t slot = ready.next(0);
  if (slot != SlotSet::none) phase.begin = phase.end = probe_.now();
  while (slot != SlotSet::none) {
    const TickTable::Batch batch =
        *std::ranges::upper_bound(table_.batches_, slot, {}, &TickTable::Batch::end);
    account(phase, batch.kind, run_batch(ready, slot, batch.end, world, dt));
    slot = ready.next(batch.end);
  }
}

// The hot loop. A tick may add, disable or remove others, so nothing but the place in the word is
// kept across a call.
std::int64_t TickRunner::run_batch(SlotSet& ready, std::size_t first, std::size_t end, void* world,
                                   Seconds dt) {
  constexpr std::size_t word_bits = SlotSet::word_bits;
  std::int64_t runs = 0;
  for (std::size_t from = first; from < end;) {
    const std::size_t index = from / word_bits;
    const std::size_t base = index * word_bits;
    std::uint64_t bits = ready.word(index) & SlotSet::bits_from(from);
    if (end < base + word_bits) bits &= ~SlotSet::bits_from(end);
    const std::uint64_t timed = bits & table_.timed_.word(index);

    for (; bits != 0; bits &= (bits - 1) & ready.word(index), ++runs) {
      const std::size_t slot = base + std::countr_zero(bits);
      const TickCall& call = table_.calls_[slot];
      if (timed == 0 || (timed & SlotSet::bit(slot)) == 0) [[likely]] {
        call.function(call.self, world, dt);
      } else {
        call.function(call.self, world,
                      table_.now_ - std::exchange(table_.last_run_[slot], table_.now_));
      }
    }
    if (timed != 0) ready.erase_bits(index, timed);
    from = ready.next(base + word_bits);
  }
  return runs;
}

void TickRunner::run_newly_spawned(std::size_t first, void* world, Seconds dt) {
  const std::vector<TickTable::Slot>& slots = table_.slots_;
  if (first == slots.size()) return;
  PhaseTiming& phase = phases_[newly_spawned];
  phase.begin = phase.end = probe_.now();
  std::int64_t runs = 0;
  for (int pass = 0; first < slots.size(); ++pass) {
    if (pass == most_spawn_passes) {
      throw Error(
          ErrorCode::endless_spawning,
          fmt::format(
              "ticks were still spawning ticks after {} passes of NewlySpawned; the last was {}",
              most_spawn_passes, in_quotes(table_.kinds_[slots.back().kind].name)));
    }
    for (const std::size_t end = slots.size(); first < end; ++first) {
      if (const TickState state = slots[first].wanted;
          state.enabled && state.interval == Duration::zero()) {
        const TickCall call = table_.calls_[first];
        call.function(call.self, world, dt);
        ++runs;
      }
      if (first + 1 == end || slots[first + 1].kind != slots[first].kind)
        account(phase, slots[first].kind, std::exchange(runs, 0));
    }
  }
}

void TickRunner::account(PhaseTiming& phase, std::uint32_t kind, std::int64_t runs) {
  const Time now = probe_.now();
  table_.kinds_[kind].time += now - std::exchange(phase.end, now);
  table_.kinds_[kind].runs += runs;
  phase.runs += runs;
}

}  // namespace looplab
