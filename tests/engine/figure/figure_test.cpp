#include <gmock/gmock.h>

#include <map>

#include "engine/figure/drawing.hpp"
#include "engine/figure/label_rows.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

Drawing laid_out(const Figure& figure) { return lay_out(figure, Medium::file, Drawing::file_size); }

std::map<std::string, Vec2> words_in(const Drawing& drawing) {
  std::map<std::string, Vec2> words;
  for (const auto& part : drawing.parts) {
    if (const auto* each = std::get_if<Drawing::Words>(&part)) words[each->text] = each->at;
  }
  return words;
}

TEST(Figure, APointLiesWhereTheAxesSayAndNothingLiesOutsideThem) {
  const Drawing drawing =
      laid_out({.x = scale_of({10, 20, 5}, "x"),
                .y = scale_of({0, 100, 25}, "y"),
                .series = {{.points = {{5, 90}, {10, 0}, {15, 25}, {30, 100}}}}});
  const std::map<std::string, Vec2> words = words_in(drawing);
  EXPECT_THAT(std::get<Drawing::Line>(drawing.parts.back()).points,
              testing::ElementsAre(Vec2{words.at("10").x, words.at("0").y},
                                   Vec2{words.at("15").x, words.at("25").y},
                                   Vec2{words.at("20").x, words.at("50").y}));
}

TEST(Figure, WordsStayTextInAnSvgFile) {
  const std::string svg = svg_of(laid_out({.title = Text("<b>&"),
                                           .note = Text("a\x01\""),
                                           .series = {{.name = Text("</svg>")}},
                                           .markers = {{0.5, Text("{}")}},
                                           .tips = {{.lines = {Text("<i>")}}}}));
  EXPECT_THAT(svg, testing::AllOf(HasSubstr(">&lt;b&gt;&amp;<"), HasSubstr(">&lt;/svg&gt;<"),
                                  HasSubstr(">{}<"), HasSubstr("<title>&lt;i&gt;</title>"),
                                  testing::Not(HasSubstr("\x01"))));
}

TEST(Figure, ALongLegendIsCutShortOnAPageButNotInAReport) {
  Figure figure;
  for (int i = 0; i < 40; ++i) figure.series.push_back({Text("{} {}", i, std::string(200, 'x'))});
  const Drawing page = laid_out(figure);
  EXPECT_GT(page.area.height(), page.size.y / 3);
  EXPECT_THAT(words_in(page), testing::Contains(testing::Key(testing::EndsWith(" more"))));
  const Drawing report = lay_out(figure, Medium::report, {760, 1e6});
  EXPECT_EQ(report.area.height(), figure.height);
  EXPECT_THAT(words_in(report), testing::Contains(testing::Key(testing::AllOf(
                                    testing::StartsWith("39 x"), testing::EndsWith("…")))));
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

}  // namespace
}  // namespace looplab::test
