// JSON from users' files. Every value remembers where it stood, so that any complaint about it can
// name the file, line, column and key. All accessors throw `bad_file`.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/assets.hpp"

namespace looplab {

class Json {
 public:
  enum class Type { null, boolean, number, string, array, object };

  static constexpr std::size_t deepest_nesting = 32;
  static constexpr std::size_t most_values = 2'000'000;

  /// Comments and trailing commas are allowed; a key may appear only once in an object.
  static Json parse(SourceText source);

  Type type() const { return type_; }
  /// The key of an object's member.
  const std::string& key() const { return key_; }

  /// Of the whole document.
  const std::string& source_text() const { return source_->text; }

  bool boolean() const;
  double number(double low, double high) const;
  int integer(int low, int high) const;
  const std::string& string() const;
  /// The position of this string in `names`.
  std::size_t choice(std::span<const std::string_view> names) const;
  /// A number, boolean or string as someone would type it.
  std::string as_typed() const;

  std::span<const Json> items(std::size_t fewest, std::size_t most) const;
  std::span<const Json> members() const;
  /// Null if this object has no such member.
  const Json* find(std::string_view key) const;
  const Json& at(std::string_view key) const;

  /// Refuses any other key, and names the nearest of these.
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys.begin(), keys.size()));
  }

  /// Checks a document's "format" and "version", and returns the version.
  int expect_format(std::string_view format, int newest_version) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  friend class JsonBuilder;

  void expect(Type type) const;

  Type type_ = Type::null;
  double number_ = 0;
  std::string string_;
  std::string key_;
  std::vector<Json> children_;
  std::shared_ptr<const SourceText> source_;
  std::size_t offset_ = 0;  ///< of the value, or of its key if it has one
};

/// The parser's own explanation, without its error number, its position and its echo of the input.
std::string plain_json_problem(std::string_view what);

/// `text` in quotes, as JSON.
std::string json_string(std::string_view text);

}  // namespace looplab
