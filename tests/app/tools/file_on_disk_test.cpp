#include "app/tools/file_on_disk.hpp"

#include <gmock/gmock.h>

#include "engine/scene/scene_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/posix/full_disk.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

std::string typed_with(const std::string& comment) {
  return "// " + comment + "\r\n" + R"({"format": "looplab-scene", "version": 2})";
}

std::string keep_typed_scene(const std::string& path) {
  return keep_typed_original(path, scene_format,
                             [](const Json& document) { return scene_text(read_scene(document)); });
}

TEST(FileOnDisk, AChangeIsOneOfContentsAndNotOfDate) {
  const TempDir dir;
  const std::string path = dir.write("a.json", typed_with("one"));
  const std::uint64_t opened = fingerprint_of(load_scene(path)->source);
  dir.write("a.json", typed_with("one"));
  EXPECT_FALSE(changed_on_disk(path, opened));
  dir.write("a.json", typed_with("two"));
  EXPECT_TRUE(changed_on_disk(path, opened));
  std::filesystem::remove(path);
  EXPECT_FALSE(changed_on_disk(path, opened));
}

TEST(FileOnDisk, EachTypedVersionIsKeptOnce) {
  const TempDir dir;
  const auto kept_of = [&](const std::string& text) {
    return keep_typed_scene(dir.write("a.json", text));
  };
  EXPECT_EQ(kept_of(typed_with("one")), "a.json.orig");
  EXPECT_EQ(kept_of(typed_with("two")), "a.json.orig.2");
  EXPECT_EQ(kept_of(typed_with("two")), "");
  EXPECT_EQ(kept_of(typed_with("with a mistake") + "}"), "a.json.orig.3");
  EXPECT_EQ(kept_of(typed_with("caf\xE9")), "a.json.orig.4");
  EXPECT_EQ(kept_of(scene_text(*contact())), "");
  EXPECT_EQ(contents_of(dir / "a.json.orig"), typed_with("one"));
  EXPECT_EQ(contents_of(dir / "a.json.orig.2"), typed_with("two"));
}

TEST(FileOnDisk, AFullDiskLeavesNoShortCopyAndAnOldOneIsNotTrusted) {
  const TempDir dir;
  const std::string text = typed_with(std::string(500, 'x'));
  const std::string path = dir.write("a.json", text);
  {
    const FullDisk full(100);
    EXPECT_THROW(keep_typed_scene(path), Error);
  }
  EXPECT_THAT(dir.names_ending(""), testing::ElementsAre("a.json"));

  dir.write("a.json.orig", text.substr(0, 100));
  EXPECT_EQ(contents_of(dir / keep_typed_scene(path)), text);
}

}  // namespace
}  // namespace looplab::test
