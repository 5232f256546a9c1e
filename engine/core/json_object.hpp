// Writes the JSON of files that people also read and compare. Numbers have as many digits as it
// takes to read them back exactly.
#pragma once

#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/vec2.hpp"

namespace looplab {

template <std::floating_point Number>
std::string json_of(Number value) {
  return fmt::format("{}", value == 0 ? 0 : value);  // never -0
}
inline std::string json_of(int value) { return std::to_string(value); }
inline std::string json_of(bool value) { return value ? "true" : "false"; }
inline std::string json_of(Vec2 pair) {
  return fmt::format("[{}, {}]", json_of(pair.x), json_of(pair.y));
}
inline std::string json_of(const std::string& text) { return json_string(text); }

class JsonObject {
 public:
  /// Its members are indented by `depth` levels. Any other object is one line.
  static JsonObject with_a_line_each(std::size_t depth) {
    JsonObject object;
    object.line_start_.append("\n").append(2 * depth, ' ');
    return object;
  }

  /// `value` is JSON already.
  JsonObject& raw(std::string_view key, std::string_view value) {
    if (!members_.empty()) members_ += line_start_.empty() ? ", " : ",";
    members_.append(line_start_).append(json_string(key)).append(": ").append(value);
    return *this;
  }
  JsonObject& name(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
  }
  template <class T>
  JsonObject& add(std::string_view key, const T& value) {
    return raw(key, json_of(value));
  }

  // These three leave out what is usual or empty.
  template <class T>
  JsonObject& add(std::string_view key, const T& value, const T& usual) {
    return value == usual ? *this : add(key, value);
  }
  JsonObject& child(std::string_view key, const JsonObject& other) {
    return other.members_.empty() ? *this : raw(key, other.text());
  }
  template <class Items, class Write>
  JsonObject& list(std::string_view key, const Items& items, Write write,
                   bool a_line_each = false) {
    if (items.empty()) return *this;
    std::string all;
    for (const auto& item : items) {
      if (!all.empty()) all += a_line_each ? "," : ", ";
      all.append(a_line_each ? "\n    " : "").append(write(item));
    }
    return raw(key, fmt::format("[{}{}]", all, a_line_each ? "\n  " : ""));
  }

  std::string text() const {
    return fmt::format("{{{}{}}}", members_, line_start_.substr(0, line_start_.size() - 2));
  }

 private:
  std::string line_start_;
  std::string members_;
};

/// Passes `read` the JSON that an editor has just written, as if it had been saved and opened.
/// Throws `bad_value`, with the cause.
template <class Read>
auto read_own_text(std::string text, Read read) {
  if (text.size() > largest_text_file_mib << 20) {
    throw Error(
        ErrorCode::bad_value,
        fmt::format("its file would be larger than the limit of {} MiB", largest_text_file_mib));
  }
  try {
    return read(Json::parse({"", std::move(text)}));
  } catch (const Error& problem) {
    const std::string message = problem.what();  // its line and column are of no file
    throw Error(ErrorCode::bad_value, message.substr(message.find(' ') + 1));
  }
}

}  // namespace looplab
