#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/core/output_file.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/utf8.hpp"
#include "engine/core/wording.hpp"
#include "engine/figure/axis.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string parse_error(const std::string& text) {
  return message_of(ErrorCode::bad_file, [&] { Json::parse({"a.json", text}); });
}

TEST(Text, EveryUsualEncodingReadsTheSame) {
  for (const std::string& bytes : {"{é\n"s, "\xEF\xBB\xBF{é\r\n"s, "{é\r"s,
                                   "\xFF\xFE{\0\xE9\0\r\0\n\0"s, "\xFE\xFF\0{\0\xE9\0\n"s}) {
    EXPECT_EQ(decode_text(bytes, "a"), "{é\n");
  }
}

TEST(Text, AnyOtherEncodingIsRefusedWithItsLine) {
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x00\xDE"s, "a"), "😀");
  for (const auto& [bytes, line] : {std::pair{"{\r\nCaf\xE9\n"s, 2},       // Windows-1252
                                    {"{\r\r\x83\x65\x83\x58"s, 3},         // Shift-JIS
                                    {"{\0\n\0"s, 1},                       // UTF-16, no mark
                                    {"\xFF\xFE\n\0\x3D\xD8\x41\x00"s, 2},  // half of a pair
                                    {"\xFE\xFF\0\n\0\n\0"s, 3},            // half of a unit
                                    {"\n\xE3\x81"s, 2}}) {
    const std::string_view text = bytes;
    EXPECT_EQ(message_of(ErrorCode::bad_file, [&] { decode_text(text, "a"); }),
              "a:" + std::to_string(line) + ": this is not UTF-8 text; save it as UTF-8");
  }
}

TEST(Text, IsCutBetweenCharactersAndMended) {
  const std::array<std::string, 10> starts{"",   "a",    "a",    "aé",   "aé",
                                           "aé", "aé学", "aé学", "aé学", "aé学"};
  for (std::size_t bytes = 0; bytes < starts.size(); ++bytes)
    EXPECT_EQ(cut_to("aé学😀", bytes), starts.at(bytes));
  EXPECT_EQ(cut_to("aé学😀", 10), "aé学😀");
  EXPECT_EQ(cut_to("a\xFFz\xE3\x81", 100), "a\uFFFDz\uFFFD");
  EXPECT_EQ(characters_of("é\xFF😀"), U"é\uFFFD😀");
}

TEST(Text, BinaryAndHugeFilesAreRefused) {
  EXPECT_THAT(message_of(ErrorCode::bad_file, [] { decode_text("\x89PNG\0\0"s, "a.png"); }),
              HasSubstr("a.png:1: this is not UTF-8 text"));
  const TempDir dir;
  const std::string huge = dir.write("huge", std::string((32 << 20) + 1, ' '));
  EXPECT_THAT(message_of(ErrorCode::bad_file, [&] { read_text_file(huge); }),
              HasSubstr("limit of 32 MiB"));
}

TEST(Json, CommentsAndTrailingCommasAreAllowedButNotInsideStrings) {
  const Json json = Json::parse({"a", R"(/* a */ {"x": [1, 2, /* b */ ], "y": "//\",]", // c
                                         })"});
  EXPECT_EQ(json.at("x").items(2, 2)[1].integer(0, 9), 2);
  EXPECT_EQ(json.at("y").string(), "//\",]");
}

TEST(Json, AComplaintNamesLineAndColumn) {
  const Json json = Json::parse({"a.json", "{\n  \"é\": [10,20,\n    true]}"});
  const auto items = json.at("é").items(3, 3);
  EXPECT_EQ(message_of(ErrorCode::bad_file, [&] { items[1].number(0, 9); }),
            "a.json:2:12: 20 is outside the range 0 to 9");
  EXPECT_EQ(message_of(ErrorCode::bad_file, [&] { items[2].number(0, 9); }),
            "a.json:3:5: expected a number, found true or false");
}

TEST(Json, BadSyntaxIsExplained) {
  EXPECT_THAT(parse_error("{\n\"a\": 1\n\"b\": 2}"), HasSubstr("a.json:3:"));
  EXPECT_THAT(parse_error(" // nothing\n"), HasSubstr("empty"));
  EXPECT_THAT(parse_error("{“a”: 1}"), HasSubstr("straight double quotes"));
  EXPECT_THAT(parse_error(R"({"a": 1, "a": 2})"), HasSubstr("twice"));
  EXPECT_THAT(parse_error("[1e999]"), HasSubstr("overflow"));
  EXPECT_THAT(parse_error(std::string(100'000, '[')), HasSubstr("nested deeper"));
}

TEST(Wording, TheNearestNameSurvivesTypingMistakes) {
  const std::vector<std::string_view> names{"mode", "overload", "objects", "step"};
  EXPECT_EQ(nearest_name("overlaod", names), "overload");
  EXPECT_EQ(nearest_name("OBJECT", names), "objects");
  EXPECT_EQ(with_thousands(-1'234'567), "-1,234,567");
  EXPECT_EQ(in_quotes("a\nb"), "\"a b\"");
}

TEST(Wording, AdviceIsNeverFarFetched) {
  const std::vector<std::string_view> names{"actors", "gravity", "main_fps"};
  EXPECT_EQ(advice_for("gravty", names, "no idea"), "did you mean \"gravity\"?");
  EXPECT_EQ(advice_for("FPS", names, "no idea"), "did you mean \"main_fps\"?");
  EXPECT_EQ(advice_for("remarks", names, "no idea"), "no idea");
}

TEST(Axis, TicksFallOnRoundNumbers) {
  const Axis rates = Axis::up_to(47, 10, 3);
  EXPECT_EQ(rates.high, 60);
  EXPECT_EQ(rates.tick_count(), 4);
  const Axis times = Axis::spanning(12.5, 42.5, 3);
  EXPECT_EQ(times.tick(0), 20);
  EXPECT_EQ(times.tick_count(), 3);
  EXPECT_EQ(tick_label(1.5e6), "1.5M");
}

TEST(OutputFile, OldContentsStayUntilTheFirstWrite) {
  const TempDir dir;
  const std::string path = dir.write("a", "older and longer");
  {
    const OutputFile unused = OutputFile::replace(path);
  }
  EXPECT_EQ(contents_of(path), "older and longer");
  OutputFile::replace(path).append("new");
  EXPECT_EQ(contents_of(path), "new");
  EXPECT_FALSE(OutputFile::create_new(path));
}

TEST(OutputFile, NothingReplacesOneThatIsOpen) {
  const TempDir dir;
  {
    OutputFile live = OutputFile::replace(dir / "a");
    live.append("first");
    EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { OutputFile::replace(dir / "a"); }),
                testing::HasSubstr("still writing"));
    EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { write_atomically(dir / "a", "second"); }),
                testing::HasSubstr("still writing"));
    EXPECT_EQ(contents_of(dir / "a"), "first");
  }
  OutputFile::replace(dir / "a").append("third");
  EXPECT_EQ(contents_of(dir / "a"), "third");
}

}  // namespace
}  // namespace looplab::test
