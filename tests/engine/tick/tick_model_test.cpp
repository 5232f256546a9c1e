// The scheduler against the rules of docs/ticks.md, written as plainly as they can be. Both are
// driven by the same random script, whose ticks add, remove and change ticks in mid-step.
#include <deque>

#include "engine/core/random.hpp"
#include "engine/tick/tick_scheduler.hpp"
#include "tests/support/property.hpp"

namespace looplab::test {
namespace {

using namespace std::chrono_literals;
using OnTick = std::function<void(std::size_t tick, Duration dt)>;

class Model {
 public:
  explicit Model(OnTick on_tick) : on_tick_(std::move(on_tick)) {}

  void add(const TickSpec& spec) {
    ticks_.push_back({.can_ever_tick = spec.can_ever_tick});
    set(ticks_.size() - 1, spec.state);
  }
  void remove(std::size_t i) { set(i, {.enabled = false}); }
  void set(std::size_t i, TickState state) {
    state.enabled = state.enabled && ticks_[i].can_ever_tick;
    ticks_[i].wanted = state;
    if (!state.enabled || !stepping_) take_effect(ticks_[i]);
  }

  void step(Duration dt) {
    now_ += dt;
    stepping_ = true;
    const std::size_t old = ticks_.size();
    for (std::size_t group = 0; group < tick_group_count; ++group) {
      for (std::size_t i = 0; i < old; ++i) {
        Entry& tick = ticks_[i];
        if (!tick.active.enabled || static_cast<std::size_t>(tick.active.group) != group) continue;
        if (tick.active.interval > 0s && tick.due > now_) continue;
        while (tick.active.interval > 0s && tick.due <= now_) tick.due += tick.active.interval;
        on_tick_(i, tick.active.interval > 0s ? now_ - std::exchange(tick.last_run, now_) : dt);
      }
    }
    for (std::size_t i = old; i < ticks_.size(); ++i) {
      if (ticks_[i].wanted.enabled && ticks_[i].wanted.interval == 0s) on_tick_(i, dt);
    }
    stepping_ = false;
    for (Entry& tick : ticks_) take_effect(tick);
  }

 private:
  struct Entry {
    bool can_ever_tick;
    TickState wanted;
    TickState active{.enabled = false};
    Time last_run{};
    Time due{};
  };

  void take_effect(Entry& tick) const {
    if (!tick.active.enabled || tick.active.interval == 0s) tick.last_run = now_;
    if (!tick.active.enabled || tick.active.interval != tick.wanted.interval)
      tick.due = tick.last_run + tick.wanted.interval;
    tick.active = tick.wanted;
  }

  OnTick on_tick_;
  std::deque<Entry> ticks_;
  Time now_{};
  bool stepping_ = false;
};

template <class Threads>
class Real {
 public:
  explicit Real(OnTick on_tick) : on_tick_(std::move(on_tick)) {}

  void add(const TickSpec& spec) {
    Caller& caller = callers_.emplace_back(Caller{&on_tick_, callers_.size()});
    caller.handle = scheduler_.add(caller, spec);
  }
  void remove(std::size_t i) { callers_[i].handle = {}; }
  void set(std::size_t i, TickState state) {
    Tick& tick = callers_[i].handle;
    tick.set_group(state.group);
    tick.set_interval(state.interval);
    tick.set_enabled(state.enabled);
  }
  void step(Duration dt) {
    int world = 0;
    scheduler_.run(world, dt, [] {}, executor_);
  }

 private:
  struct Caller {
    void tick(Seconds dt) const { (*on_tick)(number, to_duration(dt)); }

    const OnTick* on_tick;
    std::size_t number;
    Tick handle;
  };

  OnTick on_tick_;
  Probe probe_;
  Threads executor_;
  TickScheduler<int> scheduler_{probe_};
  std::deque<Caller> callers_;
};

/// Every run as its tick and the nanoseconds that it was given.
template <class Scheduler>
std::vector<std::pair<std::size_t, std::int64_t>> play(std::uint64_t seed, int first_ticks) {
  std::vector<std::pair<std::size_t, std::int64_t>> runs;
  std::vector<std::size_t> alive;
  std::size_t added = 0;
  Random random(seed);
  std::function<void(std::size_t)> meddle;
  Scheduler scheduler([&](std::size_t tick, Duration dt) {
    runs.emplace_back(tick, dt.count());
    if (random.below(4) == 0) meddle(random.below(4));
  });

  constexpr std::array<Duration, 7> intervals{0ms, 0ms, 0ms, 3ms, 50ms, 700ms, 6s};
  constexpr std::array<std::string_view, 3> names{"a", "a", "b"};
  meddle = [&](std::size_t what) {
    const TickState state{static_cast<TickGroup>(random.below(tick_group_count)),
                          intervals.at(random.below(intervals.size())), random.below(5) != 0};
    if (what == 0 || alive.empty()) {
      scheduler.add({names.at(random.below(names.size())), state, random.below(20) != 0});
      alive.push_back(added++);
    } else if (const std::size_t pick = random.below(alive.size()); what == 1) {
      scheduler.remove(alive[pick]);
      alive.erase(alive.begin() + static_cast<std::ptrdiff_t>(pick));
    } else {
      scheduler.set(alive[pick], state);
    }
  };

  for (int i = 0; i < first_ticks; ++i) meddle(0);
  constexpr std::array<Duration, 5> steps{1ms, 16ms, 16ms, 250ms, 5s};
  for (int i = 0; i < 60; ++i) {
    meddle(random.below(4));
    scheduler.step(steps.at(random.below(steps.size())));
  }
  return runs;
}

TEST(TickModel, TheSchedulerFollowsTheRulesInlineAndWithAWorker) {
  std::size_t compared = 0;
  check_property([&] {
    const auto seed = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
    const int first_ticks = *rc::gen::inRange(1, 400);
    const auto expected = play<Model>(seed, first_ticks);
    RC_ASSERT(play<Real<InlineExecutor>>(seed, first_ticks) == expected);
    RC_ASSERT(play<Real<WorkerExecutor>>(seed, first_ticks) == expected);
    compared += expected.size();
  });
  EXPECT_GT(compared, 100'000);
}

}  // namespace
}  // namespace looplab::test
