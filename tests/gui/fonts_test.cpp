// No text and no installed font ends the window.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/gui/desktop.hpp"
#include "tests/support/installed_fonts.hpp"

namespace looplab::test {
namespace {

/// A computer with only the fonts that a test puts in it.
struct FontFolder {
  FontFolder() { std::filesystem::create_directory(folder / "fonts"); }

  void install(const std::string& name, const std::string& bytes) const {
    folder.write("fonts/" + name, bytes);
  }

  TempDir folder;
  std::string variable =
      "FONTCONFIG_FILE=" +
      folder.write("fonts.conf",
                   fmt::format("<fontconfig><dir>{}</dir><cachedir>{}</cachedir></fontconfig>",
                               folder / "fonts", folder / "cache"));
};

std::string scene_named(const std::string& name) {
  return fmt::format(
      R"({{"format": "looplab-scene", "version": 2, "name": "{0}", "description": "{0}"}})", name);
}

void expect_to_go_on(Desktop& desktop) {
  desktop.await_frames(5);
  EXPECT_EQ(desktop.quit().status, 0);
}

TEST(Fonts, AnEmojiBesideJapaneseCostsNeitherTheWindowNorTheLanguage) {
  const FontFolder fonts;
  fonts.install("emoji.ttf", installed_font("Noto Color Emoji"));
  fonts.install("inter.otf", installed_font("Inter:style=Regular"));
  fonts.install("japanese.ttf", installed_font("IPAexGothic"));
  fonts.install("symbols.ttf", installed_font("DejaVu Sans:style=Book"));
  const TempDir files;
  Desktop desktop(files.write("scene.json", scene_named("⏰ 時間 🎉 שלום")), "1280x720",
                  {fonts.variable});
  desktop.xdotool("key F7");
  desktop.await("look", "ja dark");
  expect_to_go_on(desktop);
}

TEST(Fonts, AnyBytesInAFilesNameAreShown) {
  Desktop desktop("");
  for (const char* name : {"⏰.json", "🎉.json", "❤️👩‍🔬.json", "\xFF\xC0\x80.json",
                           "\xED\xA0\x80.json", "\xF0\x9F.json"})
    desktop.folder().write(name, scene_named("Plain"));
  desktop.xdotool("key ctrl+o");
  const std::string row = "file:\xFF\xC0\x80.json";
  desktop.click(row);
  desktop.await_frames(3);
  desktop.click(row);
  desktop.await("title", "\xFF\xC0\x80.json – Looplab");
  expect_to_go_on(desktop);
}

TEST(Fonts, ANameOfEveryCharacterOrOfEndlessAccentsIsShown) {
  std::string every;
  for (int code = 0xA0; code < 0xD800; ++code) every += fmt::format("\\u{:04x}", code);
  std::string accents = "e";
  for (int i = 0; i < 40'000; ++i) accents += "\\u0301";
  const TempDir files;
  for (const std::string& name : {every, accents}) {
    Desktop desktop(files.write("scene.json", scene_named(name)));
    expect_to_go_on(desktop);
  }
}

TEST(Fonts, ADamagedFontIsPassedOverForTheNext) {
  const FontFolder fonts;
  fonts.install("empty.ttf", "");
  fonts.install("inter.otf", installed_font("Inter:style=Regular"));
  fonts.install("japanese.ttf", overwritten(installed_font("IPAexGothic"), "glyf", '\xFF'));
  fonts.install("sound.ttf", installed_font("DejaVu Sans:style=Book"));
  // Changing a file does not change its folder's time, so fontconfig's cache still lists it.
  ASSERT_EQ(Process({"fc-cache"}, {fonts.variable}).wait().status, 0);
  fonts.install("inter.otf", installed_font("Inter:style=Regular").substr(0, 5000));

  Desktop desktop("", "1280x720", {fonts.variable});
  EXPECT_EQ(desktop.state("notice"), "");
  desktop.xdotool("key F7");
  desktop.await_notice("No font on this computer");
  expect_to_go_on(desktop);
}

TEST(Fonts, WithOnlyAColourFontItUsesTheBuiltInOne) {
  const FontFolder fonts;
  fonts.install("emoji.ttf", installed_font("Noto Color Emoji"));
  Desktop desktop("", "1280x720", {fonts.variable});
  desktop.await_notice("No font was found");
  expect_to_go_on(desktop);
}

TEST(Fonts, AFontMayBeRemovedWhileItIsInUse) {
  const FontFolder fonts;
  fonts.install("inter.otf", installed_font("Inter:style=Regular"));
  Desktop desktop("", "1280x720", {fonts.variable});
  std::filesystem::remove(fonts.folder / "fonts/inter.otf");
  desktop.xdotool("key F5");  // which loads the fonts at another size
  desktop.await("look", "en dark presenting");
  expect_to_go_on(desktop);
}

}  // namespace
}  // namespace looplab::test
