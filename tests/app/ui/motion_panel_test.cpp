#include "app/ui/plots/motion_panel.hpp"

#include <gmock/gmock.h>

#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(MotionPanel, ShowsTheStepsOfThisWorldAndNoLateOneOfTheLast) {
  MotionPanel panel;
  Runner runner(contact(), settings_with("objects=2 mode=single"));
  runner.meter().add_observer(panel);
  const std::uint32_t epoch = runner.picture().snapshot->epoch;
  for (const std::uint32_t shown : {epoch, epoch + 1}) {
    panel.start_epoch(shown);
    for (int frame = 0; frame < 10; ++frame) runner.frame();
    EXPECT_EQ(panel.samples().empty(), shown != epoch);
  }
}

}  // namespace
}  // namespace looplab::test
