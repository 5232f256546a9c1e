#include <gmock/gmock.h>

#include <map>
#include "app/ui/dialogs/file_browser.hpp"
#include "app/ui/figure/svg.hpp"
#include "app/ui/kit/label_rows.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

Drawing laid_out(const Figure& figure) {
  return lay_out(figure, [](const std::string& text, TextStyle) {
    return 7.0F * static_cast<float>(text.size());
  });
}

TEST(Figure, APointLiesWhereTheAxesSayAndNothingLiesOutsideThem) {
  const Drawing drawing =
      laid_out({.x = {"x", {10, 20, 5}, {{15, "15"}}},
                .y = {"y", {0, 100, 25}, {{25, "25"}}},
                .series = {{.points = {{5, 90}, {10, 0}, {15, 25}, {30, 90}}}}});
  std::map<std::string, Vec2> words;
  for (const auto& part : drawing.parts) {
    if (const auto* each = std::get_if<Drawing::Words>(&part)) words[each->text] = each->at;
  }
  const std::vector<Vec2> curve = std::get<Drawing::Line>(drawing.parts.back()).points;
  ASSERT_EQ(curve.size(), 2);
  EXPECT_EQ(curve[1], (Vec2{words.at("15").x, words.at("25").y}));
}

TEST(Figure, WordsStayTextInAnSvgFile) {
  const std::string svg = svg_of(laid_out({.title = "<b>&",
                                           .note = "a\x01\"",
                                           .series = {{.name = "</svg>"}},
                                           .markers = {{0.5, "{}"}}}));
  EXPECT_THAT(svg, testing::AllOf(HasSubstr(">&lt;b&gt;&amp;<"), HasSubstr(">&lt;/svg&gt;<"),
                                  HasSubstr(">{}<"), testing::Not(HasSubstr("\x01"))));
}

TEST(LabelRows, LabelsNeverOverlapOrLeaveThePlot) {
  const Rect area{{0, 0}, {300, 120}};
  LabelRows rows(area, 15, 4);
  std::vector<Rect> placed;
  for (int x = 295; x > 0; x -= 20) {
    const std::optional<Rect> label = rows.place(static_cast<float>(x), 90);
    if (!label) continue;
    EXPECT_TRUE(label->min.x >= 0 && label->max.x <= 300 && label->max.y <= 60);
    for (const Rect& other : placed)
      EXPECT_TRUE(other.min.y != label->min.y || other.min.x >= label->max.x);
    placed.push_back(*label);
  }
  EXPECT_GE(placed.size(), 8);
}

TEST(FileNames, AnyWordsMakeOneVisibleName) {
  EXPECT_EQ(file_name_from("../a/b: c?"), "-a-b- c-");
  std::string many;
  for (int i = 0; i < 100; ++i) many += "あ";
  EXPECT_EQ(file_name_from(many), many.substr(0, 99));
}

}  // namespace
}  // namespace looplab::test
