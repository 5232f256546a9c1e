// VsyncPacer against modelled presents, whose true refreshes the test knows.
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "engine/display/vsync_pacer.hpp"
#include "engine/time/virtual_clock.hpp"

namespace looplab::test {
namespace {

struct ModelledVsync {
  /// How far each frame's forecast was from the refresh that showed it, in ms.
  struct Errors {
    std::vector<double> ms;

    /// Of a steady offset nothing can be seen, so this is the spread of all but the worst 1%.
    double spread_ms() {
      std::ranges::sort(ms);
      return ms.at(ms.size() * 995 / 1000) - ms.at(ms.size() * 5 / 1000);
    }
  };

  /// Leaves out frames that miss a refresh after they have been drawn, which nothing can foresee.
  Errors play(int frames) {
    Errors errors;
    for (int i = 0; i < frames; ++i) {
      const Time began = pacer.wait_for_frame();
      EXPECT_GE(began, std::exchange(last_began, began));
      const bool slow_logic = random.between(0, 1) < missing_share;
      clock.spend(
          to_duration(period() * (slow_logic ? 1.0 + static_cast<double>(random.below(3)) : 0)));
      clock.spend(to_duration(period() * 0.15));
      const Time forecast = pacer.next_refresh();
      const bool slow_drawing = random.between(0, 1) < missing_share;
      if (slow_drawing) clock.spend(to_duration(period()));

      const Time shown =
          origin + to_duration(period() * std::ceil((clock.now() - origin) / period()));
      const bool held_up = random.between(0, 1) < held_up_share;
      clock.sleep_until(shown +
                        to_duration(period() * (held_up ? 0.55 : jitter * random.between(0, 1))));
      pacer.note_present();
      if (!slow_drawing) errors.ms.push_back(to_ms(forecast - shown));
    }
    return errors;
  }

  Seconds period() const { return Seconds(1 / hz); }

  double hz = 60;
  double jitter = 0.15;  ///< a present returns up to this share of a period late
  double missing_share = 0;
  double held_up_share = 0;
  Time origin = std::chrono::microseconds(1234);
  Random random{1};
  VirtualClock clock;
  VsyncPacer pacer{clock};
  Time last_began = Time::min();
};

TEST(VsyncPacer, ForecastsEachRefreshThroughJitterAndMissedRefreshes) {
  for (const double hz : {30.0, 59.94, 75.0, 143.86, 240.0, 360.0}) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      SCOPED_TRACE(std::to_string(hz) + " Hz, seed " + std::to_string(seed));
      ModelledVsync display{
          .hz = hz, .missing_share = 0.1, .held_up_share = 0.02, .random = Random(seed)};
      display.play(300);
      ModelledVsync::Errors errors = display.play(1000);
      const double jitter_ms = display.jitter * 1000 / hz;
      EXPECT_LT(errors.spread_ms(), jitter_ms / 3);
      EXPECT_NEAR(errors.ms[errors.ms.size() / 2], jitter_ms / 2,
                  jitter_ms / 10);  // the mean wake-up
      EXPECT_NEAR(display.pacer.refresh_hz().value(), hz, hz * 2e-4);
    }
  }
}

TEST(VsyncPacer, GivesFramesEvenTimesThoughTheThreadWakesUnevenly) {
  ModelledVsync display;
  display.play(300);
  for (int i = 0; i < 300; ++i) {
    const Time before = display.last_began;
    display.play(1);
    ASSERT_NEAR(to_ms(display.last_began - before), 1000.0 / 60, 0.04);  // of 2.5 ms of jitter
  }
}

TEST(VsyncPacer, FindsTheDisplayAgainAfterAStallOrAChangeOfRate) {
  ModelledVsync display;
  for (const double hz : {60.0, 60.0, 144.0, 120.0, 60.0, 120.0, 50.0}) {
    if (std::exchange(display.hz, hz) == hz) display.clock.stall(std::chrono::minutes(10));
    display.play(300);
    EXPECT_NEAR(display.pacer.refresh_hz().value(), hz, hz * 1e-3);
    EXPECT_LT(display.play(200).spread_ms(), 0.1 * 1000 / hz) << hz;
  }
}

TEST(VsyncPacer, WithNoVsyncItFindsNoDisplayAndKeepsToItsCap) {
  VirtualClock clock;
  VsyncPacer pacer(clock, {.cap = 200});
  Random random(1);
  int found = 0;
  for (int i = 0; i < 2000; ++i) {
    pacer.wait_for_frame();
    clock.spend(from_ms(random.between(6, 20)));
    found += pacer.next_refresh() != clock.now() ? 1 : 0;
    pacer.note_present();
  }
  EXPECT_LT(found, 20);

  const Time hidden = clock.now();
  for (int i = 0; i < 1000; ++i, pacer.note_present()) pacer.wait_for_frame();
  EXPECT_NEAR(to_seconds(clock.now() - hidden), 5, 0.01);
}

}  // namespace
}  // namespace looplab::test
