// Playing a scene, graphing it and sweeping it, in the real window.
#include <gmock/gmock.h>

#include "engine/scene/scene_file.hpp"
#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

void pick_from(const Desktop& desktop, const std::string& list, const std::string& choice) {
  desktop.await_frames(3);  // the last change may have moved it
  desktop.click(list + ":list");
  desktop.click("choice:" + choice);
  desktop.await("@choice:" + choice, "");
}

void save_under(const Desktop& desktop, const std::string& keys, const std::string& file) {
  desktop.type_into("file name:entry", "ctrl+a " + keys);
  desktop.await_notice(file);
}

TEST(Play, AVehicleIsBuiltBoundDrivenSavedReopenedAndReplayed) {
  Desktop desktop("");
  desktop.xdotool("key ctrl+n");
  desktop.await("bodies", "0");
  desktop.stroke("2", "440 510", "520 530");
  for (const std::string x : {"450", "510"}) desktop.stroke("1", x + " 525", x + " 541");
  desktop.await("bodies", "3");
  desktop.stroke("j", "450 525", "450 525");
  desktop.stroke("j", "510 525", "510 525");
  desktop.await("joints", "2");
  desktop.click("Motor");
  desktop.type_into("Motor speed:entry", "minus 8");
  desktop.type_into("Strength:entry", "2 0");
  desktop.click("Forward:Add a key");
  desktop.await("listening", "yes");
  desktop.xdotool("key r");  // which is also Reset
  desktop.await("listening", "no");
  pick_from(desktop, "Forward pad", "Pad RT");
  desktop.stroke("z", "640 450", "680 570");
  desktop.type_into("Points:entry", "7");
  desktop.xdotool("key ctrl+z ctrl+y ctrl+s");
  save_under(desktop, "c a r t", "cart.json");

  const auto saved = load_scene(desktop.folder() / "cart.json");
  EXPECT_EQ(saved->joints.at(1).binding.forward,
            InputSet().set(input_named("R").value()).set(input_named("Pad RT").value()));
  EXPECT_EQ(saved->bodies.at(3).sensor.value().points, 7);

  EXPECT_EQ(desktop.quit().status, 0);
  desktop.start("cart.json");
  const std::string epoch = desktop.state("epoch");
  desktop.click("Play game");
  desktop.await("playing", "yes");
  desktop.xdotool("keydown r");
  desktop.await("tally Score", "7");
  desktop.xdotool("keyup r");
  desktop.await("inputs down", "none");
  EXPECT_EQ(desktop.state("epoch"), epoch);
  EXPECT_EQ(desktop.state("presses"), "1 press, 0 lost, 0 doubled");

  desktop.xdotool("key Escape v");
  desktop.await_notice(".looprec");
  const std::string recording = desktop.folder().names_ending(".looprec").at(0);
  EXPECT_THAT(desktop.run({LOOPLAB_PROGRAM, "replay", desktop.folder() / recording}),
              testing::HasSubstr("steps"));
  desktop.xdotool("key r");
  desktop.await("tally Score", "0");
}

TEST(Play, WhatWasHeldIsReleasedOnAnotherPageAndWithTheFocus) {
  const Desktop desktop("jump");
  desktop.xdotool("search --name Looplab windowfocus --sync key F4");
  desktop.await("playing", "yes");
  desktop.xdotool("keydown Left");
  desktop.await("inputs down", "Left;");
  desktop.click("page:Build");
  desktop.await("playing", "no");
  desktop.await("inputs down", "none");

  desktop.xdotool("keyup Left keydown Up");  // an arrow key of the game starts it too
  desktop.await("inputs down", "Up;");
  EXPECT_EQ(desktop.state("overload"), "0");
  desktop.xdotool("windowfocus 0");
  desktop.await("inputs down", "none");
}

TEST(Play, CompareGivesEveryLoopTheSamePresses) {
  const Desktop desktop("jump --frame-cost 100");
  desktop.click("page:Compare");
  desktop.click("loop:B");
  desktop.click("Unity");
  desktop.xdotool("key F4");
  desktop.await("playing", "yes");
  desktop.xdotool("key space space Right");
  for (const char* pane : {"presses in A", "presses in B"})
    desktop.await(pane, "3 presses, 0 lost, 0 doubled");
}

TEST(GraphTab, ATraceIsKeptZoomedAndExported) {
  const Desktop desktop("pendulum");
  desktop.click("graphs:Your own");
  pick_from(desktop, "subject", "Joint");
  pick_from(desktop, "Add a quantity", "Force");
  const auto await_rows = [&] {
    ASSERT_TRUE(eventually([&] { return std::stoi(desktop.state("graph rows")) > 20; }));
  };
  await_rows();
  desktop.click("Keep trace");
  desktop.await("graph", "1 series, 1 kept");
  desktop.xdotool("key space m r");
  desktop.await("epoch", "2");
  desktop.xdotool("key n");
  desktop.await("graph rows", "1");
  desktop.xdotool("key space");
  await_rows();
  desktop.xdotool("key space " + desktop.move_to("graph", 0.1F));
  desktop.await("paused", "yes");
  ASSERT_TRUE(
      eventually([&] { return desktop.state("graph value").starts_with("Joint 1: Force = "); }));
  const std::string whole = desktop.state("graph x");
  desktop.xdotool("click 4");
  ASSERT_TRUE(eventually([&] { return desktop.state("graph x") != whole; }));
  desktop.click("Fit");
  desktop.await("graph x", whole);

  for (const auto& [keys, file] : {std::pair{"g period c s v", "g.csv"},
                                   {"g period s v g", "g.svg"},
                                   {"g period p n g", "g.png"}}) {
    desktop.await("@Cancel", "");
    desktop.click("Export…");
    save_under(desktop, keys, file);
  }
  const Csv table(contents_of(desktop.folder() / "g.csv"));
  EXPECT_EQ(table.texts("loop").front(), "Box2D, single, delta");
  EXPECT_EQ(table.texts("trace").back(), "kept 1");
  EXPECT_GT(table.numbers("joint_1_force_n").back(), 0);
  EXPECT_THAT(contents_of(desktop.folder() / "g.svg"), testing::HasSubstr("Kept 1: Box2D, multi"));
  EXPECT_THAT(contents_of(desktop.folder() / "g.png"), testing::StartsWith("\x89PNG"));
}

TEST(OwnSweep, IsMadeRunSavedAndReadByTheCommand) {
  const Desktop desktop("jump --taps 3 --input polled");
  desktop.click("page:Experiments");
  desktop.click("New");
  desktop.await("forecast", "It will take about 40 s.");
  desktop.type_into("values of frame-cost:entry", "ctrl+a x");
  desktop.await_notice("not a number");
  desktop.type_into("values of frame-cost:entry", "ctrl+a 0 comma 1 5 0");
  desktop.click("remove:factor mode");
  desktop.await("runs planned", "2");
  pick_from(desktop, "Add a setting", "Spike every");
  desktop.await("idle spike-every", "No effect, as there is no frame spike or step spike.");
  desktop.click("remove:factor spike-every");
  desktop.await("runs planned", "2");
  pick_from(desktop, "Add a setting", "Loop presets");
  desktop.await("runs planned", "6");
  pick_from(desktop, "Add a chart", "Lost presses");
  pick_from(desktop, "Clock", "virtual");
  desktop.click("Start");
  desktop.await_notice("Finished");
  const std::string ran = desktop.folder() / desktop.folder().names_ending("-sweep").at(0);
  const Csv results(contents_of(ran + "/results.csv"));
  EXPECT_EQ(results.header().back(), "loop");
  EXPECT_EQ(results.texts("loop").at(1), "Accumulator");
  EXPECT_GT(results.numbers("lost_presses").at(3), results.numbers("lost_presses").at(0));

  desktop.xdotool("key ctrl+q");
  desktop.click("Cancel");
  desktop.await("question", "");
  desktop.xdotool("key ctrl+s");
  save_under(desktop, "e", "e.json");
  desktop.run(
      {LOOPLAB_PROGRAM, "sweep", desktop.folder() / "e.json", "--out", desktop.folder() / "again"});
  EXPECT_EQ(contents_of(desktop.folder() / "again/results.csv"), contents_of(ran + "/results.csv"));

  desktop.click("New");
  desktop.await("runs planned", "10");
  desktop.click("Open…");
  desktop.click("file:e.json");
  desktop.click("Open");
  desktop.await("runs planned", "6");
}

}  // namespace
}  // namespace looplab::test
