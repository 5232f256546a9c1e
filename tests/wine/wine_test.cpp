// The unpacked Windows archive, under Wine. scripts/test-windows sets both up.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "engine/core/json.hpp"
#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

fs::path path_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr) throw std::runtime_error("run this with scripts/test-windows");
  return value;
}

std::vector<std::string> wine(const char* program, const std::vector<std::string>& arguments = {}) {
  std::vector<std::string> command{"wine", path_in("LOOPLAB_UNZIPPED") / program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

class Wine : public testing::Test {
 protected:
  Wine() {
    for (const char* ours : {"AppData/Roaming/looplab", "AppData/Local/looplab"})
      fs::remove_all(user / ours);
    for (const fs::path& old : fs::directory_iterator(user / "Documents")) {
      if (old.extension() == ".csv") fs::remove(old);
    }
  }
  // Wine's own programs stay on the display that they first met, so they must end with each test.
  ~Wine() override { Process({"wineserver", "--wait"}).wait(); }

  Outcome windows(const std::vector<std::string>& arguments) const {
    return Process(wine("looplab.com", arguments), {"DISPLAY"}, folder.path()).wait();
  }
  Outcome on_linux(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), LOOPLAB_PROGRAM);
    return Process(arguments, {"HOME"}, folder.path()).wait();
  }

  static fs::path find_user() {
    for (const fs::path& each : fs::directory_iterator(path_in("WINEPREFIX") / "drive_c/users")) {
      if (each.filename() != "Public") return each;
    }
    throw std::runtime_error("Wine has no user");
  }

  const fs::path user = find_user();
  const TempDir folder;
};

TEST(Archive, HoldsTheSourcesThatTheLgplAsksFor) {
  const auto files_in = [](const std::string& start) {
    for (const fs::path& file : fs::directory_iterator(path_in("LOOPLAB_UNZIPPED") / "source")) {
      if (file.filename().string().starts_with(start))
        return Process({"tar", "-tf", file}).wait().out;
    }
    return std::string();
  };
  EXPECT_THAT(files_in("libcsv"), HasSubstr("/libcsv.c\n"));
  EXPECT_THAT(files_in("looplab"),
              testing::AllOf(HasSubstr("/app/main.cpp\n"), HasSubstr("/scripts/package\n")));
  EXPECT_TRUE(fs::exists(path_in("LOOPLAB_UNZIPPED") / "licences/LGPL-2.1.txt"));
}

std::string xdotool_on(const Screen& screen, std::vector<std::string> words) {
  words.insert(words.begin(), {"timeout", "60", "xdotool"});
  const Outcome outcome = Process(words, {screen.variable()}).wait();
  if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.err);
  return outcome.out;
}

/// The middle of the title bar of the first window with Looplab in its name, once there is one.
Vec2 title_bar_on(const Screen& screen) {
  const std::string place = xdotool_on(screen, {"search", "--sync", "--onlyvisible", "--name",
                                                "Looplab", "getwindowgeometry", "--shell"});
  const auto value = [&](const std::string& name) {
    return std::stof(place.substr(place.find('\n' + name + '=') + name.size() + 2));
  };
  return {value("X") + value("WIDTH") / 2, value("Y") + 10};
}

TEST_F(Wine, TheMainJobEndsInAnExportToDocuments) {
  Desktop desktop("--lang ja", "1280x720", {"LC_ALL=C.UTF-8"}, wine("looplab.exe"));
  const auto await_rows = [&] {
    const int wanted = std::stoi(desktop.state("rows")) + 2;
    ASSERT_TRUE(eventually([&] { return std::stoi(desktop.state("rows")) >= wanted; }));
  };
  EXPECT_EQ(desktop.state("look"), "ja dark");  // so its fonts were found
  desktop.drag("objects:slider", 0.02F, 1);
  desktop.await("bodies", "1080");
  desktop.drag("overload:slider", 0.02F, 1);
  desktop.await("overload", "3000000");
  await_rows();
  desktop.click("mode:Single thread");
  desktop.await("mode", "single");
  await_rows();
  desktop.xdotool("key 0 e");
  desktop.await_notice("Exported");
  EXPECT_EQ(desktop.quit().status, 0);

  const std::string notice = desktop.state("notice");
  const std::size_t name = notice.find("looplab-");
  EXPECT_THAT(notice, HasSubstr("\\Documents\\looplab-"));
  const Csv rows(
      contents_of(user / "Documents" / notice.substr(name, notice.find(".csv") + 4 - name)));
  EXPECT_THAT(rows.texts("mode"), testing::AllOf(Contains("multi"), Contains("single")));
  EXPECT_THAT(rows.numbers("objects"), Contains(1080));
  EXPECT_THAT(rows.numbers("overload"), Contains(3e6));
  EXPECT_TRUE(fs::exists(user / "AppData/Roaming/looplab/preferences.json"));
  EXPECT_THAT(contents_of(user / "AppData/Local/looplab/looplab.log"),
              HasSubstr("window on windows"));
}

TEST_F(Wine, WhileTheTitleBarIsDraggedTheSimulatorCarriesOnAndNoFrameIsMeasured) {
  const Screen screen("1280x720");
  Process window(wine("looplab.com", {"--size=640x400", "--objects=10", "--handoff=queue",
                                      "--csv=rows.csv", "--frames-csv=frames.csv"}),
                 {screen.variable()}, folder.path());
  const auto rates = [&](const char* column) {
    const std::string text = contents_of(folder / "rows.csv");
    return text.ends_with("\r\n") ? Csv(text).texts(column) : std::vector<std::string>();
  };
  ASSERT_TRUE(eventually([&] { return rates("main_fps").size() >= 2; }));
  const Vec2 bar = title_bar_on(screen);
  xdotool_on(screen, {"mousemove", fmt::format("{:.0f}", bar.x), fmt::format("{:.0f}", bar.y),
                      "mousedown", "1", "mousemove_relative", "40", "40"});
  // Longer than the queue could last with nobody reading it.
  ASSERT_TRUE(eventually([&] { return std::ranges::count(rates("main_fps"), "") >= 12; }));
  xdotool_on(screen, {"mouseup", "1"});
  ASSERT_TRUE(eventually([&] {
    const std::vector<std::string> main_fps = rates("main_fps");
    return !main_fps.empty() && !main_fps.back().empty();
  }));
  window.signal(SIGINT);
  ASSERT_EQ(window.wait().status, 0);

  const Csv rows(contents_of(folder / "rows.csv"));
  const std::vector<std::string> main_fps = rows.texts("main_fps");
  const std::size_t first_held = std::ranges::find(main_fps, "") - main_fps.begin();
  EXPECT_GT(rows.numbers("steps").at(first_held + 11), rows.numbers("steps").at(first_held + 8));
  // Two frames' numbers are missing, and with them the time that the window was held.
  const Csv frames(contents_of(folder / "frames.csv"));
  EXPECT_EQ(frames.numbers("frame").back(), static_cast<double>(frames.size() + 2));
}

TEST_F(Wine, WithNoOpenGl33AMessageBoxWaitsForAPersonButNotForAScript) {
  const Screen screen("1280x720");
  const std::vector<std::string> old_driver{screen.variable(), "MESA_GL_VERSION_OVERRIDE=2.1"};
  expect_failure(Process(wine("looplab.exe", {"--duration=1"}), old_driver).wait(), 1,
                 "update the graphics driver");

  Process window(wine("looplab.exe"), old_driver);
  xdotool_on(screen, {"search", "--sync", "--onlyvisible", "--name", "^Looplab$"});
  EXPECT_TRUE(window.running());
  EXPECT_TRUE(eventually([&] {
    xdotool_on(screen, {"mousemove", "640", "360", "key", "Return"});
    return !window.running();
  }));
  EXPECT_EQ(window.wait().status, 1);
}

TEST_F(Wine, TheCommandsPrintGiveTheirStatusAndStopOnCtrlC) {
  EXPECT_EQ(windows({"list"}).out, on_linux({"list"}).out);
  expect_failure(windows({"check", "/none/a.json"}), 2, "cannot read /none/a.json");
  expect_failure(windows({"check", "ない 場面.json"}), 2, "cannot read ない 場面.json");

  EXPECT_EQ(Process(wine("looplab.exe", {"list"}), {"DISPLAY"}).wait().out, windows({"list"}).out);

  // Chipmunk prints a greeting, which would spoil the JSON.
  Process run(wine("looplab.com",
                   {"run", "--duration=1000", "--engine=chipmunk", "--json", "--csv=結果 1.csv"}),
              {"DISPLAY"}, folder.path());
  ASSERT_TRUE(
      eventually([&] { return std::ranges::count(contents_of(folder / "結果 1.csv"), '\n') > 1; }));
  run.signal(SIGINT);  // which Wine passes on as Ctrl-C
  const Outcome outcome = run.wait();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_GT(Json::parse({"its output", outcome.out}).at("steps").number(0, 1e9), 0);
}

TEST_F(Wine, FilesFromLinuxGiveTheSameResults) {
  const fs::path samples = fs::path(LOOPLAB_SOURCE_DIR) / "tests/samples";
  for (const char* name :
       {"scene-3.json", "lesson-2.json", "experiment-2.json", "answers-1.json"}) {
    fs::copy(samples / name, folder / name);
    const Outcome checked = windows({"check", name});
    EXPECT_EQ(checked.status, 0) << checked.err;
    EXPECT_EQ(checked.out, on_linux({"check", name}).out);
  }
  // Windows' shells leave the star to the program.
  const Outcome marked = windows({"collect", "answers-*.json", "--lesson", "lesson-2.json"});
  EXPECT_EQ(Csv(marked.out).size(), 1);
  EXPECT_EQ(marked.out, on_linux({"collect", "answers-1.json", "--lesson", "lesson-2.json"}).out);
}

TEST_F(Wine, ARecordingFromTheOtherSystemReplaysOrSaysWhyNot) {
  ASSERT_EQ(windows({"run", "--clock=virtual", "--duration=3", "--record=w.looprec"}).status, 0);
  ASSERT_EQ(on_linux({"run", "--clock=virtual", "--duration=3", "--record=l.looprec"}).status, 0);
  EXPECT_EQ(windows({"replay", "w.looprec"}).status, 0);

  const auto expect_replay_or_reason = [](const Outcome& outcome, const std::string& system) {
    if (outcome.status != 0) expect_failure(outcome, 1, "It was made on " + system);
  };
  expect_replay_or_reason(windows({"replay", "l.looprec"}), "Linux");
  expect_replay_or_reason(on_linux({"replay", "w.looprec"}), "Windows");
}

}  // namespace
}  // namespace looplab::test
