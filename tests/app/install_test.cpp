#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "engine/capture/capture.hpp"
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

/// Installs the libraries, and then moves them. Returns where they are.
std::string moved_install(const TempDir& dir) {
  output_of({LOOPLAB_CMAKE, "--install", LOOPLAB_BUILD_DIR, "--prefix", dir / "first",
             "--component", "engine"});
  fs::rename(dir / "first", dir / "prefix");
  return dir / "prefix";
}

void build_project(const fs::path& source, const fs::path& build, const std::string& option) {
  output_of({LOOPLAB_CMAKE, "-G", "Ninja", "-S", source, "-B", build, option});
  output_of({LOOPLAB_CMAKE, "--build", build, "--parallel", "2"});
}

constexpr std::string_view one_line_game = R"(#include "engine/meter/frame_meter.hpp"
int main() {
  looplab::FrameMeter meter("frames.csv");
  for (int i = 0; i <= 10; ++i) meter.frame();
})";

/// Builds and runs that game in a project which gets Looplab by `lines`, and may find no package.
void expect_game_is_measured(const TempDir& dir, const std::string& lines,
                             const std::string& option) {
  dir.write("game.cpp", one_line_game);
  dir.write("CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n" + lines + R"(
add_executable(game game.cpp)
target_link_libraries(game PRIVATE looplab::loop)
get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
list(REMOVE_ITEM found looplab Git)
if(found OR missing)
  message(FATAL_ERROR "It looked for ${found} ${missing}")
endif()
)");
  build_project(dir.path(), dir / "build", option);
  output_of({"env", "-C", dir.path(), dir / "build/game"});
  EXPECT_EQ(Csv(contents_of(dir / "frames.csv")).size(), 10);
}

TEST(Install, TheCoreAloneIsFoundInAnInstallThatHasMoved) {
  const TempDir dir;
  expect_game_is_measured(dir, "find_package(looplab 0.1 REQUIRED COMPONENTS loop)",
                          "-DCMAKE_PREFIX_PATH=" + moved_install(dir));
}

TEST(Install, TheInstalledHeadersIncludeOnlyEachOtherAndTheCoresOnlyTheStandardLibrary) {
  const TempDir dir;
  const fs::path prefix = moved_install(dir);
  const std::regex include(R"(#include ["<]([^">]*[./][^">]*))");
  int checked = 0;
  for (const auto& folder : fs::recursive_directory_iterator(prefix)) {
    if (folder.path().filename() != "looplab-loop.cmake") continue;
    const std::string core = contents_of(folder);
    for (const auto& header : fs::recursive_directory_iterator(prefix / "include/looplab/engine")) {
      if (!header.is_regular_file()) continue;
      const bool in_core =
          core.find(header.path().lexically_relative(prefix).string()) != std::string::npos;
      const std::string text = contents_of(header);
      for (std::sregex_iterator at(text.begin(), text.end(), include), end; at != end; ++at) {
        EXPECT_TRUE(in_core ? core.find(at->str(1)) != std::string::npos
                            : fs::exists(prefix / "include/looplab" / at->str(1)) ||
                                  at->str(1).starts_with("fmt/"))
            << header << " includes " << at->str(1);
        checked += in_core ? 1 : 0;
      }
    }
  }
  EXPECT_GT(checked, 40);
}

TEST(FetchContent, BuildsTheCoreAloneAndLeavesTheParentAsItWas) {
  const TempDir dir;
  const fs::path repository = dir / "looplab";
  fs::create_directory(repository);
  for (const char* part : {"CMakeLists.txt", "cmake", "engine"})
    fs::copy(fs::path(LOOPLAB_SOURCE_DIR) / part, repository / part, fs::copy_options::recursive);
  output_of({"git", "init", "--quiet", "--initial-branch=main", repository});
  output_of({"git", "-C", repository, "add", "."});
  output_of({"git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=", "commit",
             "--quiet", "--message=Test"});

  expect_game_is_measured(dir, R"cmake(
include(FetchContent)
FetchContent_Declare(looplab GIT_REPOSITORY file://${CMAKE_SOURCE_DIR}/looplab GIT_TAG main)
function(note_state into)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(FETCHCONTENT_|__cmake_|GIT_|ARG|into$|before$|looplab_(SOURCE_DIR|BINARY_DIR|POPULATED)$)")
  foreach(name IN LISTS names)
    string(APPEND state "${name}=${${name}}\n")
  endforeach()
  set(${into} "${state}" PARENT_SCOPE)
endfunction()
note_state(before)
FetchContent_MakeAvailable(looplab)
note_state(after)
file(WRITE ${CMAKE_SOURCE_DIR}/before.txt "${before}")
file(WRITE ${CMAKE_SOURCE_DIR}/after.txt "${after}")
get_property(targets DIRECTORY ${looplab_SOURCE_DIR} PROPERTY BUILDSYSTEM_TARGETS)
get_property(folders DIRECTORY ${looplab_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
file(WRITE ${CMAKE_SOURCE_DIR}/targets.txt "${targets}${folders}"))cmake",
                          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  EXPECT_THAT(contents_of(dir / "before.txt"), HasSubstr("CMAKE_CXX_FLAGS="));
  EXPECT_EQ(contents_of(dir / "after.txt"), contents_of(dir / "before.txt"));
  EXPECT_EQ(contents_of(dir / "targets.txt"), "looplab_loop");
  EXPECT_THAT(contents_of(dir / "build/compile_commands.json"), testing::Not(HasSubstr(" -W")));
  output_of({LOOPLAB_CMAKE, "--install", dir / "build", "--prefix", dir / "installed"});
  EXPECT_FALSE(fs::exists(dir / "installed"));
}

void expect_sdl_game_is_measured(const TempDir& dir) {
  for (const LoopKind& loop : loop_kinds()) {
    EXPECT_THAT(
        output_of({"env", "-C", dir.path(), "SDL_VIDEODRIVER=dummy", dir / "build/10_sdl_game",
                   std::string(loop.name), "modelled"}),
        testing::ContainsRegex("FPS +14[34]\\..*Real-time factor +1.00.*Judder.*Input latency"));
    if (loop.stepping != Stepping::simulator) continue;
    const auto capture = read_capture(dir / "frames.csv");
    EXPECT_LT(capture.judder_ms.value(), 0.1);
    EXPECT_NEAR(capture.steps_per_s.value(), 50, 0.2);
  }
}

TEST(Install, TheExamplesBuildAgainstAnInstallThatHasMovedAndShowWhatTheySay) {
  const TempDir dir;
  const fs::path examples = LOOPLAB_SOURCE_DIR "/examples";
  build_project(examples, dir / "build", "-DCMAKE_PREFIX_PATH=" + moved_install(dir));
  expect_sdl_game_is_measured(dir);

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
    if (file.path().extension() != ".cpp" || file.path().stem() == "10_sdl_game") continue;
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
