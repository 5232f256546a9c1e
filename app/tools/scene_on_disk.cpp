#include "app/tools/scene_on_disk.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

bool was_typed(const fs::path& path) {
  std::string text;
  try {
    text = read_text_file(path);
    return scene_text(read_scene(Json::parse({path.string(), text}))) != text;
  } catch (const Error&) {
    // A scene with a mistake in it is worth keeping. Anything else, the user has agreed to replace.
    return text.find(scene_format) != std::string::npos;
  }
}

}  // namespace

std::uint64_t fingerprint_of(std::string_view text) {
  Hash hash;
  hash.add(text);
  return hash.value();
}

bool changed_on_disk(const fs::path& path, std::uint64_t fingerprint) {
  if (std::error_code unknown; !fs::is_regular_file(path, unknown)) return false;
  try {
    return fingerprint_of(read_text_file(path)) != fingerprint;
  } catch (const Error&) {
    return true;
  }
}

std::string keep_typed_original(const fs::path& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown) && was_typed(path) ? keep_original(path) : "";
}

std::string keep_original(const fs::path& path) {
  std::error_code unknown;
  const std::string bytes = bytes_of(path);
  fs::path copy = path.string() + ".orig";
  for (int number = 2; fs::exists(fs::symlink_status(copy, unknown)); ++number) {
    if (fs::file_size(copy, unknown) == bytes.size() && bytes_of(copy) == bytes) return {};
    copy = fmt::format("{}.orig.{}", path.string(), number);
  }
  write_atomically(copy, bytes);
  fs::permissions(copy, fs::status(path, unknown).permissions(), unknown);
  return copy.filename().string();
}

}  // namespace looplab
