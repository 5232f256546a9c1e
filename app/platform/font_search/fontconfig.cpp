// The system's fonts, through fontconfig.
#include "app/platform/font_choice.hpp"

#include <fontconfig/fontconfig.h>

#include <array>
#include <memory>
#include <string_view>

namespace looplab {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::string_view text_of(const FcPattern* font, const char* property) {
  FcChar8* value = nullptr;
  if (FcPatternGetString(font, property, 0, &value) != FcResultMatch) return {};
  return reinterpret_cast<const char*>(value);
}

bool flag_of(const FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  FcPatternGetBool(font, property, 0, &value);
  return value == FcTrue;
}

bool has_plain_outlines(const FcPattern* font) {
  const std::string_view format = text_of(font, FC_FONTFORMAT);
  return (format == "TrueType" || format == "CFF") && flag_of(font, FC_OUTLINE) &&
         !flag_of(font, FC_COLOR);
}

}  // namespace

std::vector<FontFile> outline_fonts(FontUse use) {
  constexpr std::array patterns{"Inter,sans-serif:regular", "Inter,sans-serif:semibold",
                                "DejaVu Sans Mono,monospace:regular", "sans-serif:regular:lang=ja"};
  const char* pattern = patterns.at(static_cast<std::size_t>(use));
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Owned<FcPattern> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern)),
                                FcPatternDestroy);
  if (!config || !wanted) return {};
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());

  FcResult result{};
  const Owned<FcFontSet> fonts(FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result),
                               FcFontSetDestroy);
  std::vector<FontFile> files;
  for (int i = 0; fonts && i < fonts->nfont; ++i) {
    const FcPattern* font = fonts->fonts[i];
    FontFile file{std::string(text_of(font, FC_FILE))};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    const bool variable_instance = file.index > 0xFFFF;
    FcCharSet* held = nullptr;
    if (variable_instance || !has_plain_outlines(font) ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &held) != FcResultMatch)
      continue;
    file.has = [kept = std::shared_ptr<FcCharSet>(FcCharSetCopy(held), FcCharSetDestroy)](
                   char32_t character) {
      return FcCharSetHasChar(kept.get(), character) == FcTrue;
    };
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace looplab
