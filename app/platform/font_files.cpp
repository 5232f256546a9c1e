#include "app/platform/font_files.hpp"

#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

namespace looplab {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::string_view text_of(const FcPattern* font, const char* property) {
  FcChar8* value = nullptr;
  if (FcPatternGetString(font, property, 0, &value) != FcResultMatch) return {};
  return reinterpret_cast<const char*>(value);
}

/// Calls `take(file, font)` for each readable font, the best match first, until it returns true.
template <class Take>
void each_font(const char* wanted, Take take) {
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Owned<FcPattern> pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)),
                                 FcPatternDestroy);
  if (!config || !pattern) return;
  FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());

  FcResult result{};
  const Owned<FcFontSet> fonts(FcFontSort(config.get(), pattern.get(), FcFalse, nullptr, &result),
                               FcFontSetDestroy);
  for (int i = 0; fonts && i < fonts->nfont; ++i) {
    const FcPattern* font = fonts->fonts[i];
    FontFile file{std::string(text_of(font, FC_FILE))};
    FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
    const bool variable_instance = file.index > 0xFFFF;
    const bool readable =
        file.path.ends_with(".ttf") || file.path.ends_with(".otf") || file.path.ends_with(".ttc");
    if (readable && !variable_instance && ::access(file.path.c_str(), R_OK) == 0 &&
        take(file, font))
      return;
  }
}

}  // namespace

std::optional<FontFile> find_font(bool bold) {
  std::optional<FontFile> found;
  each_font(bold ? "Inter,sans-serif:semibold" : "Inter,sans-serif:regular",
            [&](const FontFile& file, const FcPattern*) {
              found = file;
              return true;
            });
  return found;
}

std::optional<FontFile> find_font_with(const std::set<char32_t>& characters, std::size_t& missing) {
  std::optional<FontFile> best;
  missing = characters.size();
  each_font("sans-serif:regular:lang=ja", [&](const FontFile& file, const FcPattern* font) {
    FcCharSet* held = nullptr;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &held) != FcResultMatch) return false;
    const std::size_t lacking = std::ranges::count_if(
        characters, [held](char32_t c) { return FcCharSetHasChar(held, c) == FcFalse; });
    if (lacking < missing) best = file;
    missing = std::min(missing, lacking);
    return missing == 0;
  });
  return best;
}

}  // namespace looplab
