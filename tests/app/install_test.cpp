#include <gmock/gmock.h>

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

TEST(Install, TheExampleBuildsAgainstTheInstalledEngine) {
  const TempDir dir;
  output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", dir / "prefix",
             "--component", "engine"});
  const std::string example = LOOPLAB_SOURCE_DIR "/examples/two_loops";
  output_of({LOOPLAB_CMAKE, "-G", "Ninja", "-S", example, "-B", dir / "build",
             "-DCMAKE_PREFIX_PATH=" + dir / "prefix"});
  output_of({LOOPLAB_CMAKE, "--build", dir / "build"});
  EXPECT_THAT(
      output_of({dir / "build/two_loops"}),
      testing::MatchesRegex("One thread .* 12.5 FPS, steps of up to 80 ms, [1-9][0-9]* escaped\n"
                            "Two threads .* 12.5 FPS, steps of up to 17 ms, 0 escaped\n"));
}

}  // namespace
}  // namespace looplab::test
