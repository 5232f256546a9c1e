#include <gmock/gmock.h>

#include <csignal>
#include <regex>
#include <set>
#include <sstream>

#include "app/platform/catalogue.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/handoff_about.hpp"
#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

TEST(Classroom, TheFirstHintLeadsToALessonThatWorksFromTheKeyboard) {
  Desktop desktop("");
  EXPECT_EQ(desktop.state("@controls:Loop"), "");
  desktop.click("Lessons");
  desktop.await("lesson", "none");
  desktop.xdotool("key 6");
  desktop.await("lesson", "6 1 predict");
  desktop.xdotool("key 2 Up");
  desktop.await("step-cost", "10");
  desktop.xdotool("key space Up Up Up");  // it stops at 33, and measuring ends the pause
  desktop.await("lesson", "6 1 explain");
  EXPECT_THAT(desktop.state("explanation"),
              testing::ContainsRegex("The counter reads [0-9]+\\.[0-9] FPS"));
  desktop.xdotool("key Next");
  desktop.await("lesson", "6 2 predict");
  desktop.xdotool("key Left");
  desktop.await("lesson", "6 1 predict");
  desktop.xdotool("key F2");
  desktop.await("lesson", "none");

  desktop.click("page:Sandbox");
  desktop.await("objects", "360");
  desktop.click("Dismiss");
  desktop.xdotool("key F6 F7");
  desktop.await("look", "ja light");
  desktop.restart(SIGTERM);
  EXPECT_EQ(desktop.state("look"), "ja light");
  EXPECT_EQ(desktop.state("@Dismiss"), "");
}

TEST(Classroom, EveryPageAndTabIsInJapanese) {
  const Desktop desktop("foam --lang ja --objects 1");
  std::string handoffs;
  for (const HandoffAbout& handoff : all_handoffs()) (handoffs += handoff.name) += '|';
  // Units, keys, and names that are also typed on the command line.
  const std::regex stays(
      R"(\b()" + handoffs +
      R"(\w+\.hpp|ms|FPS|Hz|rad|kg|auto|delta|fixed|accumulator|looplab|task-queue|parallel|async|inline|single|multi|at|[A-Z]\w+[A-Z]\w+|Ctrl|Shift|Looplab|Box2D|Chipmunk)\b|^\(.*\)$)");
  std::set<std::string> english;
  for (const char* control :
       {"controls:Loop", "controls:Display", "controls:Load", "controls:Ticks", "controls:World",
        "plots:Rates", "plots:Timing", "plots:Timeline", "plots:Ticks", "plots:Code", "page:Build",
        "inspector:World", "page:Lessons", "page:Compare", "page:Replay", "page:Experiments",
        "View", "choice:Help and keys"}) {
    desktop.click(control);
    desktop.await_frames(4);
    std::istringstream texts(desktop.state("untranslated"));
    for (std::string text; std::getline(texts, text, '|');) {
      if (text != "English" &&
          std::regex_search(std::regex_replace(text, stays, ""), std::regex("[a-z]{2}")))
        english.insert(text);
    }
  }
  EXPECT_THAT(english, testing::IsEmpty()) << "Add these to assets/languages/ja.json";
}

void expect_drawn(const Desktop& desktop, std::initializer_list<std::string> texts) {
  desktop.await_frames(4);
  const std::string drawn = '|' + desktop.state("drawn");
  for (const std::string& text : texts) EXPECT_THAT(drawn, testing::HasSubstr('|' + text + '|'));
}

TEST(Classroom, AUsersSceneIsNotTranslated) {
  const TempDir files;
  const std::string scene = R"({"format": "looplab-scene", "version": 2,
      "name": "Car", "description": "3 bodies",
      "bodies": [{"type": "kinematic", "shapes": [{"circle": 1}]}],
      "actors": [{"name": "Reset", "body": 0, "does": {"motor": {"spin": 2}}}]})";
  const Desktop desktop(files.write("Undo", scene) + " --lang ja");
  desktop.click("More settings");
  desktop.click("controls:World");
  expect_drawn(desktop, {"Car", "3 bodies", "Reset"});
  desktop.click("File");
  expect_drawn(desktop, {"Undo"});
  desktop.xdotool("key Escape");

  // The same word is translated as the name of a built-in scene.
  desktop.xdotool("key ctrl+o");
  desktop.click("built-in:Car");
  desktop.await("title", "Car – Looplab");
  const Catalogue japanese("ja");
  expect_drawn(desktop, {japanese.translate("Car"),
                         japanese.translate(translated(load_scene("car")->description))});
}

TEST(Classroom, AUsersLessonIsNotTranslated) {
  const TempDir files;
  const std::string lesson = R"({"format": "looplab-lesson", "version": 1, "title": "Pause",
      "steps": [{"title": "Reset", "question": "3 bodies", "choices": ["Yes.", "Saved {}"],
                 "answer": 1, "change": {"hz": 30}, "measure": 1, "explanation": "Nothing.",
                 "expect": {"main_fps": [0, 999]}}]})";
  const Desktop desktop("--lang ja --lesson " + files.write("own.json", lesson));
  expect_drawn(desktop, {"Reset", "3 bodies", "Yes.", "Saved {}"});
  desktop.xdotool("key 1");
  desktop.await("lesson", "11 1 change");
  desktop.xdotool("key Right");
  desktop.await("lesson", "11 1 explain");
  expect_drawn(desktop, {"Pause", "正解：Yes.", "Nothing."});
}

TEST(Classroom, ARefusedNumberIsExplainedInJapanese) {
  const Desktop desktop("--lang ja");
  desktop.type_into("objects:entry", "x");
  desktop.await_notice("is not a number");
  EXPECT_THAT(desktop.state("drawn"), testing::HasSubstr("数値ではありません"));
  desktop.type_into("objects:entry", "0");
  desktop.await_notice("is outside the range");
  EXPECT_THAT(desktop.state("drawn"), testing::HasSubstr("の外です"));
}

TEST(Classroom, AMissingFontGivesAMessageAndEnglish) {
  const TempDir fonts;
  const std::string config =
      fonts.write("fonts.conf", "<fontconfig><dir>/usr/share/fonts/opentype/inter</dir><cachedir>" +
                                    fonts.path().string() + "</cachedir></fontconfig>");
  const Desktop desktop("", "1280x720", {"LANG=ja_JP.UTF-8", "FONTCONFIG_FILE=" + config});
  desktop.await_notice("No font on this computer");
  EXPECT_EQ(desktop.state("look"), "en dark");
}

}  // namespace

}  // namespace looplab::test
