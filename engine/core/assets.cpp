#include "engine/core/assets.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

std::optional<std::string_view> find_asset(std::string_view path) {
  for (const Asset& asset : all_assets()) {
    if (asset.path == path) return asset.text;
  }
  return std::nullopt;
}

std::vector<std::string_view> built_in_names(std::string_view kind) {
  const std::string folder = fmt::format("{}s/", kind);
  std::vector<std::string_view> names;
  for (const Asset& asset : all_assets()) {
    if (!asset.path.starts_with(folder)) continue;
    const std::string_view file = asset.path.substr(folder.size());
    names.push_back(file.substr(0, file.rfind('.')));
  }
  return names;
}

SourceText built_in_or_file(std::string_view kind, const std::string& name) {
  if (const auto text = find_asset(fmt::format("{}s/{}.json", kind, name))) {
    return {name, std::string(*text)};
  }
  std::error_code unknown;
  if (name.find_first_of("/.") == std::string::npos && !std::filesystem::exists(name, unknown)) {
    throw Error(ErrorCode::bad_file,
                fmt::format("{} is neither a file nor a built-in {}; the nearest is \"{}\"",
                            in_quotes(name), kind, nearest_name(name, built_in_names(kind))));
  }
  return {name, read_text_file(name)};
}

}  // namespace looplab
