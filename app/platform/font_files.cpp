#include "app/platform/font_files.hpp"

#include <fontconfig/fontconfig.h>
#include <unistd.h>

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

}  // namespace

std::optional<FontFile> find_font(bool bold) {
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const char* wanted = bold ? "Inter,sans-serif:semibold" : "Inter,sans-serif:regular";
  const Owned<FcPattern> pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)),
                                 FcPatternDestroy);
  if (!config || !pattern) return std::nullopt;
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
    if (readable && !variable_instance && ::access(file.path.c_str(), R_OK) == 0) return file;
  }
  return std::nullopt;
}

}  // namespace looplab
