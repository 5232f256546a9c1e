// The window on a computer where something is wrong.
#include <gmock/gmock.h>

#include <csignal>

#include "engine/scene/scene_file.hpp"
#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

void await_steps(const Desktop& desktop) {
  const int wanted = std::stoi(desktop.state("steps")) + 10;
  EXPECT_TRUE(eventually([&] { return std::stoi(desktop.state("steps")) >= wanted; }));
}

void save_as_a(const Desktop& desktop) {
  desktop.xdotool("key ctrl+s");
  desktop.type_into("file name:entry", "ctrl+a a");
  desktop.await("title", "a.json – Looplab");
}

TEST(Hardship, TheRunGoesOnAfterASuspensionAndWhileHiddenOrTiny) {
  Desktop desktop("");
  desktop.process().signal(SIGSTOP);
  desktop.xdotool("key m");
  desktop.process().signal(SIGCONT);
  desktop.await("mode", "single");
  for (const char* change : {"windowunmap", "windowmap", "windowsize 1 1", "windowsize 900 3",
                             "windowsize 1280 720", "windowfocus"}) {
    desktop.xdotool(std::string("search --name Looplab ") + change);
    await_steps(desktop);
  }
  desktop.click("mode:Multi-thread");
  desktop.await("mode", "multi");
  EXPECT_EQ(desktop.quit().status, 0);
}

TEST(Hardship, AnOldOpenGlIsNamedAndRunIsSuggested) {
  const Screen screen("640x480");
  const Outcome outcome =
      Program()
          .start("", {screen.variable(), "LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=2.1"})
          ->wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("looplab run")));
}

TEST(Hardship, WithNoFontsItUsesABuiltInOneAndSaysSo) {
  const TempDir fonts;
  const Desktop desktop("", "1280x720",
                        {"FONTCONFIG_FILE=" + fonts.write("fonts.conf", "<fontconfig/>")});
  desktop.await_notice("No font was found");
  desktop.xdotool("key e");
  desktop.await_notice("Exported");
}

TEST(Hardship, WithNoHomeItSaysSoAndStillSaves) {
  Desktop desktop("cradle", "1280x720", {"HOME"});
  desktop.await_notice("no home folder");
  save_as_a(desktop);
  EXPECT_EQ(desktop.quit().status, 0);
}

TEST(Hardship, WithAReadOnlyHomeItSaysWhatIsNotKeptAndStillSaves) {
  Desktop desktop("cradle", "1280x720", {"HOME=/proc"});  // not even root can write there
  desktop.click("page:Build");
  desktop.xdotool("key 1 mousemove 400 200 click 1");
  desktop.await_notice("would not survive a crash");
  save_as_a(desktop);
  EXPECT_EQ(load_scene(desktop.folder() / "a.json")->bodies.size(), 6);
  const Outcome outcome = desktop.quit();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("the preferences are not saved"));
}

TEST(Hardship, CorruptPreferencesAreSetAsideAndNamed) {
  const TempDir config;
  std::filesystem::create_directory(config / "looplab");
  const std::string corrupt = R"({"format": "looplab-preferences", "vers)";
  config.write("looplab/preferences.json", corrupt);
  const Desktop desktop("", "1280x720", {"XDG_CONFIG_HOME=" + config.path().string()});
  desktop.await_notice("preferences.json:1:");
  EXPECT_EQ(contents_of(config / "looplab/preferences.json.unread"), corrupt);
}

TEST(Hardship, ADecimalCommaLocaleChangesNoNumber) {
  const TempDir locales;
  ASSERT_EQ(
      Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"}).wait().status,
      0);
  const std::vector<std::string> german{"LOCPATH=" + locales.path().string(), "LC_ALL=de_DE"};
  ASSERT_EQ(Process({"locale", "decimal_point"}, german).wait().out, ",\n");

  const Desktop desktop("cradle --wall 0.5", "1280x720", german);
  desktop.click("More settings");
  desktop.type_into("hz:entry", "5 9 period 5");
  desktop.await("hz", "59.5");
  save_as_a(desktop);
  EXPECT_EQ(load_scene(desktop.folder() / "a.json")->bodies, load_scene("cradle")->bodies);
  await_steps(desktop);
  desktop.xdotool("key e");
  desktop.await_notice("Exported");
  EXPECT_EQ(Csv(contents_of(desktop.folder() / desktop.folder().names_ending(".csv").back()))
                .texts("wall_m")
                .at(0),
            "0.5");
}

}  // namespace
}  // namespace looplab::test
