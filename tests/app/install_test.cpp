#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "engine/settings/setting.hpp"
#include "tests/support/process.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string output_of(const std::vector<std::string>& command) {
  const Outcome outcome = Process(command).wait();
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  return outcome.out;
}

TEST(Install, TheProgramComesWithAManualPageOfEverySetting) {
  const TempDir prefix;
  output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", prefix.path(),
             "--component", "program"});
  EXPECT_THAT(output_of({prefix / "bin/looplab", "run", "--steps", "3"}), HasSubstr("3 steps"));
  EXPECT_THAT(contents_of(prefix / "share/applications/looplab.desktop"),
              HasSubstr("Icon=looplab"));
  EXPECT_THAT(contents_of(prefix / "share/icons/hicolor/scalable/apps/looplab.svg"),
              HasSubstr("<svg"));
  std::string page = output_of({"zcat", prefix / "share/man/man1/looplab.1.gz"});
  std::erase(page, '\\');
  for (const Setting& setting : all_settings())
    EXPECT_THAT(page, HasSubstr("--" + std::string(setting.name) + ' '));
}

TEST(Install, EveryLinkInTheInstalledManualLeadsToAFile) {
  const TempDir prefix;
  output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", prefix.path(),
             "--component", "program"});
  const std::regex link(R"(\]\(([^):#]+)[)#])");
  int links = 0;
  for (const auto& page : fs::recursive_directory_iterator(prefix / "share/doc")) {
    if (page.path().extension() != ".md") continue;
    const std::string text = contents_of(page);
    for (std::sregex_iterator at(text.begin(), text.end(), link), end; at != end; ++at, ++links)
      EXPECT_TRUE(fs::exists(page.path().parent_path() / at->str(1))) << page << at->str();
  }
  EXPECT_GT(links, 20);
}

TEST(Install, BothPartsComeWithTheLicence) {
  for (const auto& [component, file] : {std::pair{"program", "share/doc/looplab/copyright"},
                                        {"engine", "include/looplab/LICENSE"}}) {
    const TempDir prefix;
    output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", prefix.path(),
               "--component", component});
    EXPECT_THAT(contents_of(prefix / file), testing::StartsWith("MIT License"));
  }
}

TEST(Install, TheExamplesBuildAgainstTheInstalledEngineAndShowWhatTheySay) {
  const TempDir dir;
  output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", dir / "prefix",
             "--component", "engine"});
  const fs::path examples = LOOPLAB_SOURCE_DIR "/examples";
  output_of({LOOPLAB_CMAKE, "-G", "Ninja", "-S", examples, "-B", dir / "build",
             "-DCMAKE_PREFIX_PATH=" + dir / "prefix"});
  output_of({LOOPLAB_CMAKE, "--build", dir / "build", "--parallel", "2"});

  const std::map<std::string, std::string> expected{
      {"1_delta", ".* 10 ms .* bounced\n.* 100 ms .* went through the wall\n"},
      {"2_accumulator", "(.* bounced, and is at 5.[0-9]0 m after 150 steps\n){2}"},
      {"3_interpolation", ".*: 0 0 10 20 30 40 40 50 60 70\n.*: 0 0 6 14 22 30 38 46 54 62\n"},
      {"4_simulator_thread", "30 frames and 150 steps .* bounced\n"},
      {"5_own_loop",
       "One thread .* 60 FPS, input latency 12 ms\n"
       "Two threads .* 60 FPS, input latency [23][0-9] ms\n"
       "Late input .* 60 FPS, input latency 2 ms\n"},
      {"6_own_game", "(.* bounced, and is at 5.[0-9]0 m\n){2}"},
      {"7_own_policy", "50 frames, 250 steps and 0 escapes .*\n"},
      {"8_own_handoff", "40 frames, 120 steps and 80 skipped .*\n"},
      {"9_own_tick",
       ".* 0 m.* 180 times, and [45][0-9]% .*\n.* 2 m.* 180 times, and [6-9][0-9]% .*\n"}};
  for (const auto& file : fs::directory_iterator(examples)) {
    if (file.path().extension() != ".cpp") continue;
    const std::string name = file.path().stem();
    EXPECT_THAT(output_of({"env", "-C", dir.path(), dir / ("build/" + name)}),
                testing::MatchesRegex(expected.at(name)));
    constexpr int page = 60;
    EXPECT_LE(std::ranges::count(contents_of(file), '\n'), page) << name;
  }
  EXPECT_THAT(contents_of(dir / "semi-fixed.csv"),
              HasSubstr("\n4.00,single,custom,360,0,12.500,62.500,"));
  EXPECT_THAT(contents_of(dir / "double-buffer.json"), HasSubstr(R"("name":"step","tid":2)"));
}

}  // namespace
}  // namespace looplab::test
