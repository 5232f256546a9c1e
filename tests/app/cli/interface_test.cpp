// What scripts rely on: the flags, choices, summary keys and CSV columns of the last release.
// tests/samples/released-interface.txt has one list a line, as "KIND NAME: ITEM ITEM...".
#include <map>
#include <regex>

#include "engine/core/json.hpp"
#include "tests/app/program.hpp"

namespace looplab::test {
namespace {

using Items = std::vector<std::string>;
using Lists = std::map<std::string, Items>;

Items items_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

void add_flags_and_choices(const Program& looplab, Lists& lists) {
  const std::regex flags(R"(^ *'([a-z]*)'\) flags='([^']*)')");
  const std::regex choices(R"(^ *(--[a-z-]+)\) names='([^']+)')");
  std::istringstream completion(looplab("--generate bash").out);
  for (std::string line; std::getline(completion, line);) {
    std::smatch found;
    if (std::regex_search(line, found, flags))
      lists["flags looplab " + found.str(1)] = items_in(found[2]);
    if (std::regex_search(line, found, choices))
      lists["choices " + found.str(1)] = items_in(found[2]);
  }
}

void add_keys_and_columns(const Program& looplab, Lists& lists) {
  const auto columns_of = [&](const std::string& file) {
    const std::string table = contents_of(looplab.folder / file);
    return items_in(table.substr(0, table.find('\r')));
  };
  const Items tables{"csv", "frames-csv", "escapes-csv", "histogram-csv", "motion-csv"};
  std::string run = "run --clock virtual --duration 1 --json";
  for (const std::string& table : tables) run.append(" --").append(table).append(" ").append(table);
  const Json summary = Json::parse({"summary", looplab(run).out});
  for (const std::string& table : tables) lists["columns " + table] = columns_of(table);

  Items& keys = lists["keys summary"];
  for (const Json& member : summary.members()) {
    keys.push_back(member.key());
    if (member.type() != Json::Type::object) continue;
    for (const Json& part : member.members()) keys.push_back(member.key() + '.' + part.key());
  }

  looplab("sweep handoffs --clock virtual --duration 0.1 --warmup 0 --repeats 1 --out sweep");
  lists["columns results"] = columns_of("sweep/results.csv");
}

TEST(ReleasedInterface, NoFlagChoiceOrKeyHasGoneAndNoColumnHasMoved) {
  const Program looplab;
  Lists now;
  add_flags_and_choices(looplab, now);
  add_keys_and_columns(looplab, now);

  std::istringstream lines(contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/released-interface.txt"));
  int checked = 0;
  for (std::string name, list; std::getline(lines, name, ':') && std::getline(lines, list);
       ++checked) {
    const Items released = items_in(list);
    Items items = now[name];
    if (name.starts_with("columns")) {
      items.resize(released.size());
      EXPECT_EQ(items, released) << name;
    } else {
      EXPECT_THAT(items, testing::IsSupersetOf(released)) << name;
    }
  }
  EXPECT_GT(checked, 40);
}

}  // namespace
}  // namespace looplab::test
