#include "engine/core/text_file.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "engine/core/error.hpp"

namespace looplab {
namespace {

/// Appends as much as is valid, and says whether that was all. `bytes` begins with its mark.
bool append_utf16(std::string_view bytes, std::string& text) {
  const std::size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) << 8 |
                                     static_cast<unsigned char>(bytes[2 * i + 1 - high]));
  }
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % 2 == 0;
}

void normalise_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view origin) {
  std::string text;
  bool whole = true;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    whole = append_utf16(bytes, text);
  } else {
    text = bytes;
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  normalise_line_ends(text);

  // Zero bytes are valid UTF-8, but only a binary file or UTF-16 without its mark has them.
  const std::size_t fault = std::min(utf8::find_invalid(text), text.find('\0'));
  if (whole && fault == std::string::npos) return text;
  const auto line = std::ranges::count(std::string_view(text).substr(0, fault), '\n') + 1;
  throw Error(ErrorCode::bad_file, fmt::format("{}:{}: {}", origin, line, not_utf8));
}

std::string read_text_file(const std::filesystem::path& path) {
  return decode_text(read_bytes(path), path.string());
}

std::string read_bytes(const std::filesystem::path& path) {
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
  return bytes;
}

}  // namespace looplab
