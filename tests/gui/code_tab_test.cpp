#include <gmock/gmock.h>

#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

TEST(CodeTab, FollowsTheModeAndLightsUpTheLineThatPaysForOverload) {
  const Desktop desktop("--clock virtual --objects 20 --fps 50 --hz 50 --step-cost 2");
  desktop.click("plots:Code");
  desktop.await("code", "threaded_loop.hpp");
  desktop.await("share of wait_for_input", "90");
  desktop.await("share of update", "0");
  desktop.type_into("overload:entry", "4 0 0 0 0 0");  // modelled as 14 ms of 20
  desktop.await("share of update", "70");
  desktop.click("code:Hand-off");
  desktop.await("code", "handoff/latest.hpp");

  desktop.click("mode:Single thread");
  desktop.await("code", "single_threaded_loop.hpp");
  desktop.await("share of wait_for_frame", "20");
  EXPECT_EQ(desktop.state("scrolls"), "");
  desktop.click("code:Policy");
  desktop.await("code", "policy/delta.hpp");
}

TEST(CodeTab, ALessonShowsTheCodeThatItsStepChanges) {
  const Desktop desktop("--lesson handoffs");
  desktop.xdotool("key c");
  desktop.await("code", "handoff/latest.hpp");
  desktop.xdotool("key Right");
  desktop.await("lesson", "7 1 change");
  desktop.xdotool("key Right");
  desktop.await("code", "handoff/lock.hpp");
  desktop.xdotool("key c");
  desktop.await("code", "");
}

}  // namespace
}  // namespace looplab::test
