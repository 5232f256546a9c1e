// The scheduler's bookkeeping: which ticks exist, and which of them are ready to run in each group.
// TickRunner runs them, and TickScheduler is the typed front of both.
//
// Ticks sit in slots in the order they were added. Each group has one bit for each slot, so a tick
// that is disabled or waiting for its interval is never looked at.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/tick/tick_spec.hpp"
#include "engine/tick/timer_wheel.hpp"

namespace looplab {

/// A set of slot numbers as bits, with a second level that says which words have any, so that
/// stepping over 4096 idle slots takes one look.
class SlotSet {
 public:
  static constexpr std::size_t none = SIZE_MAX;
  static constexpr std::size_t word_bits = 64;

  void grow_to(std::size_t slots) {
    words_.resize(slots / word_bits + 1);
    occupied_.resize(words_.size() / word_bits + 1);
  }

  void insert(std::size_t slot) {
    words_[slot / word_bits] |= bit(slot);
    occupied_[slot / word_bits / word_bits] |= bit(slot / word_bits);
  }

  void erase(std::size_t slot) { erase_bits(slot / word_bits, bit(slot)); }

  void erase_bits(std::size_t index, std::uint64_t bits) {
    words_[index] &= ~bits;
    if (words_[index] == 0) occupied_[index / word_bits] &= ~bit(index);
  }

  /// The slots from 64 times `index` on.
  std::uint64_t word(std::size_t index) const { return words_[index]; }

  /// The first slot in the set that is at least `from`, or `none`.
  std::size_t next(std::size_t from) const {
    std::size_t index = from / word_bits;
    if (index >= words_.size()) return none;
    std::uint64_t bits = words_[index] & bits_from(from);
    if (bits == 0) {
      std::size_t block = ++index / word_bits;
      std::uint64_t used = occupied_[block] & bits_from(index);
      while (used == 0 && ++block < occupied_.size()) used = occupied_[block];
      if (used == 0) return none;
      index = block * word_bits + std::countr_zero(used);
      bits = words_[index];
    }
    return index * word_bits + std::countr_zero(bits);
  }

  static std::uint64_t bit(std::size_t slot) { return std::uint64_t{1} << slot % word_bits; }
  static std::uint64_t bits_from(std::size_t slot) { return ~std::uint64_t{0} << slot % word_bits; }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> occupied_;
};

struct TickCall {
  void (*function)(void* self, void* world, Seconds dt) = nullptr;
  void* self = nullptr;
};

class TickTable {
 public:
  using Id = std::uint32_t;
  static constexpr std::size_t most_ticks = 4'000'000;

  /// Throws `bad_value` for DuringPhysics with `needs_world`, and `endless_spawning` at the limit.
  Id add(TickCall call, bool needs_world, const TickSpec& spec);
  void remove(Id id);

  /// Disabling counts at once. During a step, any other change counts from the next step.
  /// Throws `bad_value` like `add`.
  void set_state(Id id, TickState state);
  const TickState& state(Id id) const { return slots_[slot_of_[id]].wanted; }

  /// Calls `set_state` for every tick of that name, unless they cannot have that state.
  bool set_state_of_all(std::string_view name, TickState state);

  /// In the order of their first appearance. Some may have no ticks left.
  std::span<const TickKind> kinds() const { return kinds_; }

 private:
  friend class TickRunner;

  struct Slot {
    Id id = 0;
    std::uint32_t kind = 0;
    bool alive = true;
    bool can_ever_tick = true;
    bool needs_world = false;
    TickState wanted;
    TickState armed{.enabled = false};  ///< what the bits and the timer stand for
    std::optional<Duration> first_after;
  };
  /// The little that a due timer needs, apart from the rest so that it stays in the cache.
  struct Alarm {
    std::uint32_t serial : 24 = 0;  ///< a timer with another is out of date
    std::uint32_t group : 8 = 0;
  };
  /// Slots next to each other that are of one kind, and are timed as one.
  struct Batch {
    std::size_t end = 0;
    std::uint32_t kind = 0;
  };

  void begin_step(Seconds dt);
  void end_step();

  std::uint32_t kind_named(std::string_view name);
  void append(const Slot& slot, TickCall call, Time last_run, Alarm alarm);
  void settle(std::size_t slot);
  void arm(std::size_t slot);
  void disarm(std::size_t slot);
  void drop_dead_slots();

  // By slot.
  std::vector<TickCall> calls_;
  std::vector<Slot> slots_;
  std::vector<Time> last_run_;
  std::vector<Alarm> alarms_;
  std::array<SlotSet, tick_group_count> ready_;
  SlotSet timed_;  ///< those with an interval; they are ready only in a step in which they are due

  std::vector<std::uint32_t> slot_of_;  ///< by id
  std::vector<Id> free_ids_;
  std::vector<Batch> batches_;
  std::vector<TickKind> kinds_;
  TimerWheel timers_;

  Time now_{};  ///< simulated, at the end of the step under way
  bool stepping_ = false;
  std::vector<std::size_t> unsettled_;
  std::size_t dead_ = 0;
};

}  // namespace looplab
