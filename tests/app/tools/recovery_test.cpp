#include "app/tools/recovery.hpp"

#include <gmock/gmock.h>

#include "app/ui/lessons/homework_files.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/files.hpp"
#include "tests/support/homework.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

TEST(Recovery, OnlyAWindowThatIsGoneLeavesWorkAndThatIsTheLastOfManyChanges) {
  const TempDir dir;
  const Recovery::Slots slots{dir / "new/folder"};
  std::optional<Recovery> first(slots);
  for (int i = 0; i <= 200; ++i)
    first->keep([i] { return std::to_string(i); }, {"/somewhere/車.json", 7});
  EXPECT_FALSE(Recovery(slots).found_work());
  first.reset();

  Recovery next(slots);
  const Recovery::Work work = next.read();
  EXPECT_EQ(work.source.text, "200");
  EXPECT_EQ(work.file.path, "/somewhere/車.json");
  EXPECT_EQ(work.file.fingerprint, 7);
  next.keep({});
  EXPECT_TRUE(next.is_safe());
  EXPECT_FALSE(std::filesystem::exists(slots.folder / "1.json"));
}

TEST(Recovery, ACopyThatFailedIsReportedOnceAndTriedAgain) {
  const TempDir dir;
  Recovery recovery({dir.path(), "a"});
  std::filesystem::create_directory(dir / "a.json");
  recovery.keep([] { return "work"; });
  EXPECT_FALSE(recovery.is_safe());
  EXPECT_THAT(recovery.take_problem().value().english(), HasSubstr("would not survive a crash"));
  EXPECT_FALSE(recovery.is_safe());
  EXPECT_FALSE(recovery.take_problem());
  std::filesystem::remove(dir / "a.json");
  EXPECT_TRUE(recovery.is_safe());
  EXPECT_EQ(contents_of(dir / "a.json"), "work");
}

/// A sheet in a window of its own.
struct SheetWindow {
  explicit SheetWindow(const std::filesystem::path& folder)
      : sheet({homework()}, dialogs, folder) {}

  void name(const std::string& student) {
    sheet.draft.set_name(student);
    sheet.follow_draft();
  }
  bool quits_unasked() {
    bool quit = false;
    sheet.ask_to_save_then([&] { quit = true; });
    return quit;
  }

  Dialogs dialogs;
  SheetFile sheet;
};

TEST(KeptSheet, ADraftFromTheLastReleaseGoesOn) {
  const TempDir dir;
  dir.write(lesson_identity(homework()) + ".json", sheet_text(homework_sheet("Student A")));
  const SheetWindow window(dir.path());
  EXPECT_EQ(window.sheet.draft.sheet(), homework_sheet("Student A"));
  EXPECT_FALSE(window.dialogs.any_open());
}

TEST(KeptSheet, TwoWindowsKeepBothAndTheNextOneAsks) {
  const TempDir dir;
  {
    SheetWindow first(dir.path());
    SheetWindow second(dir.path());
    EXPECT_TRUE(second.dialogs.any_open());
    first.name("Student A");
    second.name("Student B");
    EXPECT_TRUE(first.quits_unasked());
    EXPECT_TRUE(second.quits_unasked());
  }
  std::vector<std::string> names;
  for (const std::string& file : dir.names_ending(".json"))
    names.push_back(load_sheet(dir / file).name);
  EXPECT_THAT(names, testing::UnorderedElementsAre("Student A", "Student B"));
  EXPECT_TRUE(SheetWindow(dir.path()).dialogs.any_open());
}

TEST(KeptSheet, StartingAnewLeavesNoCopy) {
  const TempDir dir;
  SheetWindow window(dir.path());
  window.name("Student A");
  EXPECT_TRUE(window.quits_unasked());
  window.sheet.start_anew();
  window.sheet.keep();
  EXPECT_TRUE(eventually([&] { return dir.names_ending(".json").empty(); }));
}

TEST(KeptSheet, ADamagedCopyIsSetAsideAndReported) {
  const TempDir dir;
  const std::string damaged = sheet_text(homework_sheet("Student A")).substr(0, 90);
  dir.write(lesson_identity(homework()) + ".json", damaged);
  SheetWindow window(dir.path());
  EXPECT_THAT(window.sheet.keep().value().english(), HasSubstr("is kept as " + dir / "looplab-"));
  window.name("Student B");
  EXPECT_TRUE(window.quits_unasked());
  std::vector<std::string> contents;
  for (const std::string& file : dir.names_ending(".json"))
    contents.push_back(contents_of(dir / file));
  EXPECT_THAT(contents, testing::UnorderedElementsAre(damaged, HasSubstr("Student B")));
}

TEST(KeptSheet, WithNoCopyAQuitAsksOnceThereAreAnswers) {
  const TempDir dir;
  for (const std::string& folder : {dir.write("a file", ""), std::string()}) {
    SheetWindow window(folder);
    EXPECT_TRUE(window.quits_unasked());
    window.name("Student A");
    EXPECT_FALSE(window.quits_unasked());
    EXPECT_TRUE(window.dialogs.any_open());
  }
}

}  // namespace
}  // namespace looplab::test
