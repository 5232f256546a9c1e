#include "engine/sim/simulation.hpp"

#include <gmock/gmock.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

constexpr Seconds sixtieth(1.0 / 60);

struct Sandbox {
  Sandbox(std::shared_ptr<const Scene> scene, const std::string& changes)
      : settings(settings_with(changes)), simulation(std::move(scene), settings, probe) {}

  void step(int times) {
    for (int i = 0; i < times; ++i) simulation.step(sixtieth);
  }
  void set_objects(int count) {
    settings.objects = count;
    simulation.apply(Configure{settings});
  }
  Snapshot snapshot() const {
    Snapshot result;
    simulation.write(result);
    return result;
  }
  double root_mean_square_speed() const {
    double sum = 0;
    const Snapshot now = snapshot();
    for (const BodyView& body : now.bodies) {
      sum += std::pow(length(body.pose.position - body.previous.position) * 60, 2);
    }
    return std::sqrt(sum / static_cast<double>(now.bodies.size()));
  }

  Probe probe;
  Settings settings;
  Simulation simulation;
};

TEST(Simulation, AHitWithAnotherBodyTurnsGreenButAHitWithAWallDoesNot) {
  Sandbox box(scene_with(R"("gravity": [0, 0], "bodies": [
    {"position": [-1, 0], "velocity": [2, 0]}, {"position": [1, 0]},
    {"position": [13, 5], "velocity": [2, 0]}])"),
              "");
  EXPECT_EQ(box.simulation.census().collided, 0);
  box.step(90);
  const Snapshot after = box.snapshot();
  EXPECT_EQ(after.census.collided, 2);
  EXPECT_EQ(after.bodies[0].look, BodyLook::touched);
  EXPECT_EQ(after.bodies[2].look, BodyLook::untouched);
}

TEST(Simulation, ABodyAtRestAgainstAWallHasNotEscaped) {
  for (const char* wall : {"wall=0", "wall=0.5"}) {
    Sandbox box(scene_with(R"("gravity": [10, -10], "bodies": [{"position": [13.7, -7.6]}])"),
                std::string(wall) + " hold-energy=off");
    box.step(600);
    EXPECT_EQ(box.simulation.census().escaped, 0);
    EXPECT_NEAR(box.snapshot().bodies.at(0).pose.position.y, -7.625, 0.03);
  }
}

TEST(Simulation, AnEscapeIsCountedOnceWithItsPlaceSpeedAndStep) {
  Sandbox box(
      scene_with(R"("gravity": [0, 0], "bodies": [{"position": [13.5, 1], "velocity": [8, 6]}])"),
      "");
  box.simulation.step(Seconds(0.1));
  ASSERT_EQ(box.simulation.new_escapes().size(), 1);
  const Escape escape = box.simulation.new_escapes()[0];
  EXPECT_NEAR(escape.place.x, 14, 1e-4);
  EXPECT_NEAR(escape.place.y, 1.375, 1e-4);
  EXPECT_NEAR(escape.speed_m_s, 10, 1e-4);
  EXPECT_EQ(escape.step_length, Seconds(0.1));
  EXPECT_EQ(escape.step, 1);

  box.step(5);
  EXPECT_EQ(box.simulation.census().escaped, 1);
  EXPECT_THAT(box.snapshot().bodies, testing::IsEmpty());
}

TEST(Simulation, AThickWallStopsWhatALineLetsThrough) {
  Sandbox box(
      scene_with(R"("gravity": [0, 0], "bodies": [{"position": [13.5, 1], "velocity": [8, 0]}])"),
      "wall=1 hold-energy=off");
  for (int i = 0; i < 10; ++i) box.simulation.step(Seconds(0.1));
  EXPECT_EQ(box.simulation.census().escaped, 0);
}

TEST(Simulation, HeldEnergyKeepsTheCrowdFromHeatingUp) {
  Sandbox held(contact(), "objects=760");
  Sandbox free(contact(), "objects=760 hold-energy=off");
  const double start = held.simulation.kinetic_energy();
  held.step(1800);
  free.step(1800);
  EXPECT_NEAR(held.simulation.kinetic_energy() / start, 1, 1e-3);
  const double change = free.simulation.kinetic_energy() / start - 1;
  EXPECT_GT(has_box2d_2() ? change : -change, 0.1);  // Box2D 3's crowd cools instead
}

TEST(Simulation, ChangingTheSpeedRescalesTheRunningCrowd) {
  Sandbox box(contact(), "objects=4");
  box.simulation.apply(Configure{settings_with("objects=4 speed=5")});
  box.step(1);
  EXPECT_NEAR(box.root_mean_square_speed(), 5, 1e-2);
}

TEST(Simulation, ChangingTheCountKeepsTheWorldAndCausesNoEscape) {
  for (const char* seed : {"seed=1", "seed=2", "seed=3"}) {
    Sandbox box(contact(), std::string(seed) + " objects=360");
    for (const int count : {1080, 360, 700, 1000, 1080, 3000, 1080, 1, 1080}) {
      box.set_objects(count);
      box.step(45);
      EXPECT_EQ(box.simulation.census().bodies, count);
    }
    EXPECT_EQ(box.simulation.census().escaped, 0);
    EXPECT_EQ(box.snapshot().epoch, 1);
  }
}

TEST(Simulation, AddingBodiesLeavesTheOthersWhereTheyWere) {
  Sandbox box(contact(), "objects=360");
  box.step(30);
  const Snapshot before = box.snapshot();
  box.set_objects(500);
  const Snapshot after = box.snapshot();
  for (std::size_t i = 0; i < 360; ++i) EXPECT_EQ(after.bodies[i].pose, before.bodies[i].pose);
}

TEST(Simulation, AboveItsCapacityTheBoxGrowsToKeepTheDensity) {
  Sandbox box(contact(), "objects=1080");
  EXPECT_EQ(box.snapshot().bounds.size, (Vec2{28, 15.75F}));
  box.set_objects(4320);
  EXPECT_EQ(box.snapshot().bounds.size, (Vec2{56, 31.5F}));
}

TEST(Simulation, AResetStartsTheSameWorldAgainAndIgnoresOlderGrabs) {
  Sandbox box(contact(), "");
  const Snapshot first = box.snapshot();
  box.step(50);
  const std::uint64_t hash = box.simulation.state_hash();
  box.simulation.apply(Reset{});
  box.simulation.apply(Grab{first.bodies[0].id, {}, first.epoch});
  EXPECT_FALSE(box.snapshot().grip);
  EXPECT_NE(box.simulation.state_hash(), hash);
  box.step(50);
  EXPECT_EQ(box.simulation.state_hash(), hash);
}

TEST(Simulation, DraggingAtAWallDoesNotPullABodyThroughIt) {
  Sandbox box(contact(), "objects=1");
  const Snapshot start = box.snapshot();
  box.simulation.apply(Grab{start.bodies[0].id, {0.1F, 0.1F}, start.epoch});
  for (const Vec2 target : {Vec2{99, 0}, Vec2{-99, 0}, Vec2{99, 99}, Vec2{0, -99}}) {
    box.simulation.apply(Drag{target});
    box.step(120);
  }
  EXPECT_EQ(box.simulation.census().escaped, 0);
  EXPECT_LT(box.snapshot().bodies.at(0).pose.position.y, -7);
}

TEST(Simulation, AThrownBodyKeepsItsSpeedThoughEnergyIsHeld) {
  Sandbox box(contact(), "objects=1 speed=0.1");
  const Snapshot start = box.snapshot();
  box.simulation.apply(Grab{start.bodies[0].id, {}, start.epoch});
  for (int i = 1; i <= 30; ++i) {
    box.simulation.apply(
        Drag{start.bodies[0].pose.position + Vec2{0, 0.1F * static_cast<float>(i)}});
    box.step(1);
  }
  box.simulation.apply(Release{});
  box.step(10);
  EXPECT_NEAR(box.root_mean_square_speed(), 6, 0.5);
}

}  // namespace
}  // namespace looplab::test
