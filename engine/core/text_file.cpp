#include "engine/core/text_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/text.hpp"

namespace looplab {
namespace {

/// Our files start with ASCII, so a zero byte gives UTF-16 away even without a mark.
os::Encoding encoding_of(std::string_view bytes) {
  if (bytes.size() < 2) return os::Encoding::utf8;
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return os::Encoding::utf16_le;
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return os::Encoding::utf16_be;
  return os::Encoding::utf8;
}

void normalise_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

TextFile decode(std::string_view bytes, std::string_view origin) {
  const os::Encoding encoding = encoding_of(bytes);
  std::optional<std::string> text = os::to_utf8(bytes, encoding);
  std::string warning;
  if (!text && encoding == os::Encoding::utf8) {
    text = os::to_utf8(bytes, os::Encoding::windows_1252);
    warning = fmt::format(
        "{} is not UTF-8, and was read as Windows-1252, which may garble its text. Save it as "
        "UTF-8.",
        printable(origin));
  }
  if (!text || text->find('\0') != std::string::npos) {
    throw Error(
        ErrorCode::bad_file,
        fmt::format("{}: not a text file, or in an unknown encoding; save it as UTF-8", origin));
  }
  if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
  normalise_line_ends(*text);
  return {std::move(*text), warning};
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view origin) {
  return decode(bytes, origin).text;
}

std::string read_text_file(const std::filesystem::path& path) {
  return read_text_and_warning(path).text;
}

TextFile read_text_and_warning(const std::filesystem::path& path) {
  const auto refuse = [&](std::string_view why) {
    return Error(ErrorCode::bad_file, fmt::format("cannot read {}: {}", path.string(), why));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.string().c_str(), "rb"), &std::fclose);
  if (!file) throw refuse(std::strerror(errno));

  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > largest_text_file_mib << 20) {
      throw refuse(fmt::format("it is larger than the limit of {} MiB", largest_text_file_mib));
    }
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::strerror(errno));
  return decode(bytes, path.string());
}

}  // namespace looplab
