// No output replaces an input, or another live output.
#include <csignal>

#include "tests/app/program.hpp"

namespace looplab::test {
namespace {

TEST(FileClashes, AnOutputNeverReplacesAnInput) {
  const Program looplab;
  const std::string scene = R"({"format": "looplab-scene", "version": 1})";
  const std::string lesson = R"({"format": "looplab-lesson", "version": 1, "title": "t",
      "scene": "a.json", "steps": [{"title": "t", "question": "q", "choices": ["a", "b"], "answer": 1,
      "change": {"hz": 30}, "explanation": "e", "expect": {"main_fps": [0, 99]}}]})";
  const std::string experiment = R"({"format": "looplab-experiment", "version": 1})";
  looplab.folder.write("a.json", scene);
  looplab.folder.write("l.json", lesson);
  looplab.folder.write("results.csv", experiment);
  std::filesystem::create_hard_link(looplab.folder / "a.json", looplab.folder / "twin");
  ASSERT_EQ(looplab("run --steps 1 --record r").status, 0);

  for (const char* words : {"run a.json --csv a.json", "run a.json --record twin",
                            "--lesson l.json --csv l.json", "--lesson l.json --screenshot a.json",
                            "--replay r --record r", "sweep results.csv --out ."}) {
    expect_failure(looplab(words), 2, "the same file");
  }
  EXPECT_EQ(contents_of(looplab.folder / "a.json"), scene);
  EXPECT_EQ(contents_of(looplab.folder / "l.json"), lesson);
  EXPECT_EQ(contents_of(looplab.folder / "results.csv"), experiment);
  EXPECT_EQ(looplab("replay r").status, 0);
}

TEST(FileClashes, NoOutputReplacesADocumentThatItWasNotGiven) {
  const Program looplab;
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string(R"({"format" : "looplab-scene"})")) utf16.append({c, '\0'});
  std::vector<std::string> documents{utf16,
                                     "{\"name\": \"\xE9\", \"format\":\"looplab-answers\", "};
  for (const std::string name : {"scene-3", "lesson-2", "handout-2", "answers-1", "experiment-2"})
    documents.push_back(contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/" + name + ".json"));
  for (const std::string& text : documents) {
    looplab.folder.write("report.html", text);
    for (const char* words :
         {"run --csv report.html", "run --record report.html", "run --trace report.html",
          "--screenshot report.html", "sweep loops --out ."})
      expect_failure(looplab(words), 2, "is never replaced");
    EXPECT_EQ(contents_of(looplab.folder / "report.html"), text);
  }
  // A recording holds a scene, and is still only an output.
  for (int time = 0; time < 2; ++time) EXPECT_EQ(looplab("run --steps 1 --record r").status, 0);
}

TEST(FileClashes, TwoOutputsMayNotMeetThroughADanglingLink) {
  const Program looplab;
  std::filesystem::create_symlink("a.csv", looplab.folder / "link");
  expect_failure(looplab("run --csv a.csv --frames-csv link"), 2, "the same file");
  EXPECT_EQ(looplab("run --steps 1 --csv /dev/null --frames-csv /dev/null").status, 0);
}

TEST(FileClashes, TheSummaryMayNotGoOverAnOutput) {
  const Program looplab{.wrapper = {"sh", "-c", R"("$0" "$@" > a.csv)"}};
  expect_failure(looplab("run --steps 1 --csv a.csv"), 2, "--csv and standard output");
  EXPECT_EQ(looplab("run --steps 1 --csv b.csv").status, 0);
}

TEST(FileClashes, ASecondRunLeavesTheFirstOnesRecordingAlone) {
  const Program looplab;
  const auto first = looplab.start("run --objects 2 --duration 1000 --record r");
  ASSERT_TRUE(eventually([&] { return !contents_of(looplab.folder / "r").empty(); }));
  for (const char* words : {"run --record r", "run --csv r"})
    expect_failure(looplab(words), 2, "a run is still writing to it");
  first->signal(SIGINT);
  ASSERT_EQ(first->wait().status, 0);
  EXPECT_THAT(looplab("replay r").out, testing::EndsWith("reproduced exactly\n"));
}

}  // namespace
}  // namespace looplab::test
