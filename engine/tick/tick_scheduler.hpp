// Runs tick functions in groups around a physics step. docs/ticks.md gives the rules.
// Owned by the thread that steps; during DuringPhysics, by whichever thread runs that group.
#pragma once

#include <utility>

#include "engine/tick/tick_runner.hpp"

namespace looplab {

/// One tick function, which is removed when this is destroyed. Its scheduler must outlive it.
/// Any of this may be done from inside a tick.
class [[nodiscard]] Tick {
 public:
  Tick() = default;
  Tick(TickTable& table, TickTable::Id id) : table_(&table), id_(id) {}
  Tick(Tick&& other) noexcept : table_(std::exchange(other.table_, nullptr)), id_(other.id_) {}
  Tick& operator=(Tick&& other) noexcept {
    Tick old(std::move(other));
    std::swap(table_, old.table_);
    std::swap(id_, old.id_);
    return *this;
  }
  ~Tick() {
    if (table_ != nullptr) table_->remove(id_);
  }

  explicit operator bool() const { return table_ != nullptr; }
  TickState state() const { return table_->state(id_); }

  /// Does nothing for a tick that can never tick.
  void set_enabled(bool enabled) {
    table_->set_state(id_, {state().group, state().interval, enabled});
  }
  void set_interval(Duration interval) {
    table_->set_state(id_, {state().group, interval, state().enabled});
  }
  /// Throws `bad_value` for DuringPhysics if the tick takes the world.
  void set_group(TickGroup group) {
    table_->set_state(id_, {group, state().interval, state().enabled});
  }

 private:
  TickTable* table_ = nullptr;
  TickTable::Id id_ = 0;
};

template <class T, class World>
concept TicksWith = requires(T& object, World& world, Seconds dt) { object.tick(world, dt); };

/// Only these can run in DuringPhysics: they are never given the world.
template <class T>
concept TicksAlone = requires(T& object, Seconds dt) { object.tick(dt); };

template <class World>
class TickScheduler {
 public:
  explicit TickScheduler(const Probe& probe) : runner_(table_, probe) {}
  TickScheduler(const TickScheduler&) = delete;
  TickScheduler& operator=(const TickScheduler&) = delete;

  // `object` must stay where it is for as long as the tick lives.
  template <TicksWith<World> T>
  Tick add(T& object, const TickSpec& spec) {
    const auto call = [](void* self, void* world, Seconds dt) {
      static_cast<T*>(self)->tick(*static_cast<World*>(world), dt);
    };
    return {table_, table_.add({call, &object}, true, spec)};
  }
  template <TicksAlone T>
  Tick add(T& object, const TickSpec& spec) {
    const auto call = [](void* self, void* /*world*/, Seconds dt) {
      static_cast<T*>(self)->tick(dt);
    };
    return {table_, table_.add({call, &object}, false, spec)};
  }

  /// See TickRunner::run.
  void run(World& world, Seconds dt, const std::function<void()>& physics, Executor& executor) {
    runner_.run(&world, dt, physics, executor);
  }

  /// False if there is no such name, or its ticks take the world and the group is DuringPhysics.
  bool set_state_of_all(std::string_view name, TickState state) {
    return table_.set_state_of_all(name, state);
  }

  std::span<const TickKind> kinds() const { return table_.kinds(); }
  std::span<const PhaseTiming> phases() const { return runner_.phases(); }

 private:
  TickTable table_;
  TickRunner runner_;
};

}  // namespace looplab
