// Released classes that the released tests reached only through Runner, and that are now wrappers.
// It uses only released names, and passes with the release too.
#include <gtest/gtest.h>

#include "engine/core/overloaded.hpp"
#include "engine/loop/runner.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab::wrappers {
namespace {

using namespace std::chrono_literals;

TEST(ReleasedWrappers, AVisitorOfTheReleasedCommandsIsStillComplete) {
  const Overloaded number{[](const Configure&) { return 0; }, [](const Reset&) { return 1; },
                          [](const Grab&) { return 2; },      [](const Drag&) { return 3; },
                          [](const Release&) { return 4; },   [](const LoadScene&) { return 5; },
                          [](const SetTicks&) { return 6; },  [](const EditFoam&) { return 7; },
                          [](const AdoptFoam&) { return 8; }, [](const EditScene&) { return 9; }};
  EXPECT_EQ(std::visit(number, Command(Drag{})), 3);
}

TEST(ReleasedWrappers, AStepPlannerPlansEachPolicyAndCanBeCopied) {
  StepPlanner planner({}, 100);
  const StepPlan capped = planner.plan(55ms, {.step = StepPolicy::accumulator, .max_steps = 3});
  EXPECT_EQ(capped.count, 3);
  EXPECT_EQ(to_duration(capped.dropped), 20ms);
  EXPECT_EQ(planner.last_due(), 50ms);
  EXPECT_EQ(planner.next_turn(), 60ms);

  StepPlanner copy = planner;
  EXPECT_EQ(to_duration(copy.plan(80ms, {.step = StepPolicy::delta}).length), 25ms);
  EXPECT_EQ(to_duration(planner.plan(80ms, {.step = StepPolicy::fixed}).dropped), 20ms);
  EXPECT_EQ(planner.abandon_backlog(120ms, {.step = StepPolicy::delta}), Seconds());
  EXPECT_EQ(to_duration(planner.abandon_backlog(120ms, {.step = StepPolicy::fixed})), 30ms);
  planner.skip_to(205ms);
  planner.set_rate(10, 205ms);
  EXPECT_EQ(planner.next_turn(), 300ms);
}

TEST(ReleasedWrappers, AStepperStepsByHandAndOnASimulatorThread) {
  const auto scene = load_scene("contact");
  const Settings settings{.step = StepPolicy::accumulator,
                          .objects = 20,
                          .step_cost_ms = 1,
                          .hz = 100,
                          .clock = ClockKind::modelled};
  VirtualClock clock;
  Channels channels(clock);
  Stepper stepper(scene, settings, 60, clock, channels);
  stepper.start({});
  const auto handoff = make_handoff(HandoffKind::latest, stepper.current(), clock);

  clock.sleep_until(50ms);
  stepper.take_turn(clock.now(), *handoff);
  EXPECT_EQ(handoff->acquire().back().step, 5);
  EXPECT_EQ(clock.now(), 55ms);

  ASSERT_TRUE(channels.messages.post(SetPaused{true}));
  ASSERT_TRUE(channels.messages.post(StepOnce{}));
  ASSERT_TRUE(channels.messages.post(SetPaused{false}));
  stepper.read_messages(clock.now(), *handoff);
  EXPECT_EQ(stepper.progress().steps, 6);
  {
    const SimulatorThread thread(stepper, *handoff, clock, channels);
    clock.sleep_until(305ms);
  }
  EXPECT_EQ(stepper.simulation().steps(), 31);

  std::jthread own = clock.start_thread([&](const std::stop_token& stop) {
    stepper.adopt(Lane::simulator, stop);
    stepper.run(*handoff);
  });
  clock.sleep_until(1s);
  own.request_stop();
  channels.messages.wake();
  clock.join(own);
  stepper.adopt(Lane::main);
  stepper.end(1s);
  EXPECT_TRUE(channels.step_limit_reached);
  EXPECT_EQ(stepper.current().step, 60);
  EXPECT_EQ(stepper.progress().dropped, 0ms);
  EXPECT_EQ(channels.steps.front()->end - channels.steps.front()->begin, 1ms);
}

}  // namespace
}  // namespace looplab::wrappers
