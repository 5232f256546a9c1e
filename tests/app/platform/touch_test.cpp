#include "app/platform/touch.hpp"

#include <gmock/gmock.h>

#include "app/platform/player_input.hpp"

namespace looplab::test {
namespace {

class Fingers : public testing::Test {
 protected:
  void down(Vec2 place, SDL_FingerID finger = 1) { touch_.push({SDL_FINGERDOWN, finger, place}); }
  void move(Vec2 place, SDL_FingerID finger = 1) { touch_.push({SDL_FINGERMOTION, finger, place}); }
  void up(Vec2 place, SDL_FingerID finger = 1) { touch_.push({SDL_FINGERUP, finger, place}); }

  /// A letter for each frame: `h` hovers, `P` is pressed, and `.` has no pointer.
  std::string frames(int count, double length_s = 0.1) {
    std::string seen;
    for (int i = 0; i < count; ++i) {
      touch_.under = under_;
      touch_.begin_frame(time_s_ += length_s, scale_);
      scrolled_ += touch_.scroll();
      seen += !touch_.pointer() ? '.' : touch_.pressed() ? 'P' : 'h';
    }
    return seen;
  }

  TouchInput touch_;
  TouchInput::Under under_;
  float scale_ = 1;
  double time_s_ = 0;
  float scrolled_ = 0;
};

TEST_F(Fingers, TwoTapsWithinOneSlowFrameAreTwoClicksAndLeaveNoHover) {
  under_.explains = true;
  for (const Vec2 place : {Vec2{10, 10}, Vec2{200, 10}}) {
    down(place);
    up(place);
  }
  EXPECT_EQ(frames(7, 2), "hPhhPh.");
  EXPECT_TRUE(touch_.idle());
}

TEST_F(Fingers, ADragPressesWhereItLandedAndLetsGoWhereItLifted) {
  down({10, 10});
  move({50, 10});
  up({90, 10});
  EXPECT_EQ(frames(2), "hP");
  EXPECT_EQ(touch_.pointer(), (Vec2{10, 10}));
  EXPECT_EQ(frames(1), "h");
  EXPECT_EQ(touch_.pointer(), (Vec2{90, 10}));
}

TEST_F(Fingers, ATapMayWanderFartherOnADenseScreen) {
  scale_ = 3;
  under_.scrolls = true;
  down({10, 10});
  up({10, 30});
  EXPECT_EQ(frames(3), "hPh");
  EXPECT_EQ(touch_.pointer(), (Vec2{10, 10}));
}

TEST_F(Fingers, AFlickScrollsOnAndComesToRestWithoutAPress) {
  under_.scrolls = true;
  down({10, 300});
  up({20, 200});
  EXPECT_THAT(frames(30), testing::MatchesRegex("h+\\.+"));
  EXPECT_LT(scrolled_, -150);
}

TEST_F(Fingers, LiftingAfterATooltipIsNoClick) {
  under_.explains = true;
  down({10, 10});
  frames(7);
  EXPECT_TRUE(touch_.held_still());
  up({10, 10});
  EXPECT_EQ(frames(2), "h.");
}

TEST_F(Fingers, AFingerThatStaysOnABodyTakesIt) {
  under_.escapes = true;
  down({10, 10});
  EXPECT_EQ(frames(3, 0.06), "hhP");
}

TEST_F(Fingers, TheFingerThatIsLeftOfAPinchPressesNothing) {
  down({100, 100});
  down({200, 100}, 2);
  move({300, 100}, 2);
  EXPECT_EQ(frames(2), "hh");
  EXPECT_FLOAT_EQ(touch_.pinch().value_or(Pinch{}).spread, 2);
  EXPECT_EQ(touch_.pinch().value_or(Pinch{}).shift, (Vec2{50, 0}));
  up({300, 100}, 2);
  move({0, 0});
  up({0, 0});
  EXPECT_EQ(frames(2), "h.");
}

TEST(ScreenKeys, EachFingerHoldsAKeyOfItsOwn) {
  PlayerInput player;
  player.capture(InputSet(0b11));
  player.set_screen_keys({{0, {{0, 0}, {50, 50}}}, {1, {{50, 0}, {100, 50}}}});
  EXPECT_TRUE(player.take({SDL_FINGERDOWN, 1, {10, 10}}));
  EXPECT_TRUE(player.take({SDL_FINGERDOWN, 2, {60, 10}}));
  EXPECT_FALSE(player.take({SDL_FINGERDOWN, 3, {60, 90}}));
  EXPECT_TRUE(player.take({SDL_FINGERUP, 1, {300, 300}}));
  using testing::FieldsAre;
  EXPECT_THAT(player.take_changes(),
              testing::ElementsAre(FieldsAre(0, 100), FieldsAre(1, 100), FieldsAre(0, 0)));
}

}  // namespace
}  // namespace looplab::test
