#include <gmock/gmock.h>

#include <csignal>
#include <regex>
#include <set>
#include <sstream>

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
      R"(ms|FPS|Hz|rad|kg|auto|delta|fixed|accumulator|looplab|task-queue|parallel|async|inline|single|multi|at|[A-Z]\w+[A-Z]\w+|Ctrl|Shift|Looplab)\b|^\(.*\)$)");
  std::set<std::string> english;
  for (const char* control :
       {"controls:Loop", "controls:Display", "controls:Load", "controls:Ticks", "controls:World",
        "plots:Rates", "plots:Timing", "plots:Timeline", "plots:Ticks", "page:Build",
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
