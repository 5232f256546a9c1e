#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "app/platform/catalogue.hpp"
#include "engine/core/assets.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/lesson/lesson.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/files.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;

/// The string literals of a source file, with neighbours joined and each format field as {}.
void add_literals(const fs::path& file, std::set<std::string>& literals) {
  const std::string code = contents_of(file);
  const std::regex field(R"(\{([^{}]|\{\})*\})");
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view rest = std::string_view(code).substr(at);
    if (rest.starts_with("//") || rest.starts_with("#include")) at = code.find('\n', at);
    if (rest.starts_with("R\"(")) at = code.find(")\"", at) + 1;
    if (rest.starts_with("'\"'")) at += 2;
    if (rest[0] != '"') continue;
    std::string literal;
    for (std::size_t next = at; code[next] == '"'; next = code.find_first_not_of(" \n", at + 1)) {
      for (at = next + 1; code[at] != '"'; ++at) literal += code[at += code[at] == '\\' ? 1 : 0];
    }
    literals.insert(std::regex_replace(literal, field, "{}"));
  }
}

std::set<std::string> literals_in(std::initializer_list<const char*> places) {
  std::set<std::string> literals;
  for (const char* place : places) {
    const fs::path path = fs::path(LOOPLAB_SOURCE_DIR) / place;
    if (fs::is_regular_file(path)) {
      add_literals(path, literals);
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
      if (entry.is_regular_file() && entry.path().string().ends_with("pp"))
        add_literals(entry, literals);
    }
  }
  return literals;
}

std::set<std::string> texts_of_assets() {
  std::set<std::string> texts;
  for (const std::string_view name : built_in_names("scene"))
    texts.insert({load_scene(std::string(name))->name, load_scene(std::string(name))->description});
  for (const std::string_view name : built_in_names("experiment")) {
    const Experiment experiment = load_experiment(std::string(name));
    texts.insert({experiment.name, experiment.description});
  }
  for (const std::string_view name : built_in_names("lesson")) {
    const Lesson lesson = load_lesson(std::string(name));
    texts.insert({lesson.title, lesson.summary});
    for (const LessonStep& step : lesson.steps) {
      texts.insert({step.title, step.question, step.explanation});
      texts.insert(step.choices.begin(), step.choices.end());
    }
  }
  return texts;
}

// Words in lower case cannot be told from names here; the window tests look for those.
TEST(Catalogue, NoTextIsMissingFromJapanese) {
  const Catalogue japanese("ja");
  for (const std::string& text : texts_of_assets())
    EXPECT_TRUE(japanese.entries().contains(text)) << text;
  const std::regex for_people("^([A-Z][a-z]|[0-9.%]+ +[A-Za-z]{3}).*");
  for (const std::string& text : literals_in(
           {"app/ui", "app/tools", "engine/settings/setting_list.hpp",
            "engine/settings/presets.cpp", "engine/loop/handoff", "engine/metrics/timings.hpp"})) {
    if (!std::regex_match(text, for_people) || text.starts_with("Ctrl+")) continue;
    const auto next = japanese.entries().lower_bound(text);
    const bool begins_one =
        text.ends_with(' ') && next != japanese.entries().end() && next->first.starts_with(text);
    EXPECT_TRUE(japanese.entries().contains(text) || begins_one || japanese.translate(text) != text)
        << "Add to assets/languages/ja.json: " << text;
  }
}

TEST(Catalogue, NoJapaneseEntryIsUnusedOrLosesANumber) {
  const std::set<std::string> assets = texts_of_assets();
  const std::set<std::string> literals = literals_in({"app", "engine"});
  const auto fields_of = [](const std::string& text, const char* pattern) {
    const std::regex field(pattern);
    return std::multiset<std::string>(std::sregex_token_iterator(text.begin(), text.end(), field),
                                      std::sregex_token_iterator());
  };
  const Catalogue japanese("ja");
  for (const auto& [english, translation] : japanese.entries()) {
    EXPECT_EQ(fields_of(english, R"(\{[a-z]\w+\})"), fields_of(translation, R"(\{[a-z]\w+\})"))
        << english;
    for (const std::string& blank : fields_of(translation, R"(\{\d\})"))
      EXPECT_LT(blank[1] - '0', std::ssize(fields_of(english, R"(\{\})"))) << english;
    if (assets.contains(english) || literals.contains(english)) continue;
    // Otherwise it is put together in the code, and each stretch of words must be there.
    const auto stretches = fields_of(english, R"([A-Za-z]+( [A-Za-z]+)*)");
    EXPECT_FALSE(stretches.empty()) << english;
    for (const std::string& words : stretches) {
      EXPECT_TRUE(std::ranges::any_of(literals, [&](const std::string& literal) {
        return literal.find(words) != std::string::npos;
      })) << english;
    }
  }
}

TEST(Catalogue, FillsBlanksInAnyOrderAndLeavesTheRestAlone) {
  const Catalogue japanese("ja");
  EXPECT_EQ(japanese.translate("3 of 45 runs"), "45回中3回");
  EXPECT_EQ(japanese.translate("Undo: add a hinge"), "元に戻す：ヒンジの追加");
  EXPECT_EQ(japanese.translate("Saved /a/{0}%s.json"), "保存しました：/a/{0}%s.json");
  EXPECT_EQ(japanese.translate("anything else"), "anything else");
  EXPECT_EQ(Catalogue().translate("Undo"), "Undo");
}

}  // namespace

}  // namespace looplab::test
