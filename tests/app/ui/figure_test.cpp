#include <gmock/gmock.h>

#include "app/render/palette.hpp"
#include "app/ui/dialogs/file_browser.hpp"

namespace looplab::test {
namespace {

TEST(Figure, TakesTheThemesColoursInTheWindow) {
  EXPECT_EQ(palette::on_screen(paper::text), Colour{palette::text});
  EXPECT_EQ(palette::on_screen(faded(paper::series[1], 0.5F)), faded(palette::series[1], 0.5F));
  for (const Colour colour : paper::series) EXPECT_EQ(palette::on_paper(colour), colour);
}

TEST(FileNames, AnyWordsMakeOneVisibleName) {
  EXPECT_EQ(file_name_from("../a/b: c?"), "-a-b- c-");
  std::string many;
  for (int i = 0; i < 100; ++i) many += "あ";
  EXPECT_EQ(file_name_from(many), many.substr(0, 99));
}

}  // namespace
}  // namespace looplab::test
