// Links, from the window's state to their parts and back. tests/web has the browser's half.
#include "app/ui/shell/link.hpp"

#include <gmock/gmock.h>

#include "app/cli/link_command.hpp"
#include "engine/core/error.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/homework.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

WindowCommand follow_link(const std::vector<LinkPart>& parts) {
  return command_of_link(parts, [](const std::string& path) { return "fetched " + path; });
}

TEST(Link, GivesBackTheSettingsThatDifferFromItsScenes) {
  const Editor editor(load_scene("pinball"), Origin::built_in);
  Settings settings = editor.scene().settings;
  settings.mode = Mode::single;
  settings.overload = 3'000'000;
  const std::vector<LinkPart> parts = link_to(editor, {}, settings);
  EXPECT_THAT(
      parts, testing::UnorderedElementsAre(LinkPart{"scene", "pinball"}, LinkPart{"mode", "single"},
                                           LinkPart{"overload", "3000000"}));

  const WindowCommand command = follow_link(parts);
  EXPECT_EQ(command.run.scene, "pinball");
  Settings followed = editor.scene().settings;
  for (const auto& [setting, value] : command.run.settings) setting->set(followed, value);
  EXPECT_EQ(followed, settings);
}

TEST(Link, HoldsAUsersSceneWholeAndTheirLessonWithoutItsAnswers) {
  const Editor editor(load_scene("cradle"));
  const LinkPart scene = link_to(editor, "mine.json", editor.scene().settings).at(0);
  EXPECT_EQ(scene, (LinkPart{"scene", "mine.json", scene_text(editor.scene())}));
  EXPECT_EQ(follow_link({scene}).run.scene, "fetched mine.json");

  EXPECT_THAT(
      link_to(ListedLesson{homework(), "week3.json"}),
      testing::ElementsAre(LinkPart{"lesson", "week3-handout.json", handout_text(homework())}));
}

TEST(Link, CannotWriteAFileEndTheRunOrPassTheWindowsLimits) {
  const std::vector<std::pair<LinkPart, std::string>> refusals{
      {{"csv", "a.csv"}, "a link cannot set"},
      {{"duration", "1"}, "a link cannot set"},
      {{"help"}, "a link cannot set"},
      {{"mode"}, "mode has no value"},
      {{"mode", "--help"}, "mode: "},
      {{"step-cost", "1001"}, "more than the window's limit of 1000"}};
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { follow_link({refusal.first}); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(refusal.second)));
  }
}

}  // namespace
}  // namespace looplab::test
