#include "app/cli/file_clashes.hpp"

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/lesson/answer_sheet.hpp"
#include "engine/os/path.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

/// Where writing to `path` would make a file. A link may point at one that is not there yet.
fs::path destination_of(fs::path path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  for (int i = 0; i < most_links && fs::is_symlink(path, unknown); ++i)
    path = path.parent_path() / fs::read_symlink(path, unknown);
  return os::real_path(path);
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code unknown;
  if (fs::exists(a, unknown))
    return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  return !destination_of(a).empty() && destination_of(a) == destination_of(b);
}

/// "a scene" and so on. It goes by the text alone, so a damaged file, or one in another encoding,
/// is recognised too.
std::optional<std::string_view> kind_of_document(const fs::path& path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kinds{
      {{scene_format, "a scene"},
       {lesson_format, "a lesson"},
       {sheet_format, "an answer sheet"},
       {experiment_format, "an experiment"}}};
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return std::nullopt;
  std::string text;
  try {
    text = tidy(read_bytes(path));
  } catch (const Error&) {
    return std::nullopt;  // too large for a document, or writing will say what is wrong
  }
  // UTF-16 has zero bytes between its letters.
  std::erase_if(text, [](unsigned char c) { return c <= ' '; });
  // Only the first counts, as a recording holds a scene.
  constexpr std::string_view key = R"("format":")";
  const std::size_t at = text.find(std::string(key) + "looplab-");
  for (const auto& [format, kind] : kinds) {
    if (at != std::string::npos && text.compare(at + key.size(), format.size(), format) == 0)
      return kind;
  }
  return std::nullopt;
}

}  // namespace

void refuse_clashes(const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs) {
  std::vector<NamedFile> taken;
  for (const NamedFile& input : inputs) {
    if (std::error_code unknown; fs::exists(input.path, unknown)) taken.push_back(input);
  }
  for (const NamedFile& output : outputs) {
    if (output.path.empty()) continue;
    for (const NamedFile& other : taken) {
      if (!same_file(output.path, other.path)) continue;
      throw Error(ErrorCode::bad_value, fmt::format("{} and {} are the same file, {}", other.role,
                                                    output.role, output.path.string()));
    }
    if (const auto kind = kind_of_document(output.path)) {
      throw Error(ErrorCode::bad_value,
                  fmt::format("{}: {} is {}, which is never replaced; name another file",
                              output.role, output.path.string(), *kind));
    }
    taken.push_back(output);
  }
}

}  // namespace looplab
