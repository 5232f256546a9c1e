#include "engine/tick/tick_schedule.hpp"

#include <gtest/gtest.h>

namespace looplab {
namespace {

TEST(TickSchedule, GroupsRunInOrderAndTicksInTheOrderAdded) {
  TickSchedule schedule;
  std::string order;
  schedule.add(TickGroup::post_physics, [&](Seconds) { order += 'c'; });
  schedule.add(TickGroup::pre_physics, [&](Seconds) { order += 'a'; });
  schedule.add(TickGroup::pre_physics, [&](Seconds) { order += 'b'; });
  schedule.run(Seconds(0.1));
  EXPECT_EQ(order, "abc");
}

}  // namespace
}  // namespace looplab
