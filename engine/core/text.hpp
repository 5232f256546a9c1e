// A text that the window may show, which knows which of its parts may be translated.
//
//   ui.text(rect, "Reset");                       // a literal is translated
//   ui.text(rect, Text("Saved {}", file_name));   // so is a format, but not a string put into it
//   ui.text(rect, translated(setting.label));     // the program's own words, from a table
//   ui.text(rect, verbatim(scene.name));          // the user's words
//
// A run-time string does not compile without one of the last two. The English is always at hand,
// for the log and the landmarks; Catalogue makes the translation when the text is drawn.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace looplab {

/// A list of plain values that allocates only when it grows past `Capacity`.
template <class T, std::size_t Capacity>
class SmallVector {
 public:
  using value_type = T;

  void push_back(const T& item) {
    if (size_ < Capacity) {
      inline_[size_] = item;
    } else {
      if (size_ == Capacity) heap_.assign(inline_.begin(), inline_.end());
      heap_.push_back(item);
    }
    ++size_;
  }

  std::size_t size() const { return size_; }
  std::span<T> items() { return size_ <= Capacity ? std::span<T>(inline_).first(size_) : heap_; }
  std::span<const T> items() const {
    return size_ <= Capacity ? std::span<const T>(inline_).first(size_) : heap_;
  }

 private:
  std::array<T, Capacity> inline_{};
  std::vector<T> heap_;
  std::size_t size_ = 0;
};

enum class TextStyle { small, body, strong, title, large, code };
enum class Align { left, centre, right };

/// Like std::string_view, it owns nothing.
class TextView {
 public:
  constexpr TextView() = default;
  consteval TextView(const char* literal) : english_(literal), translatable_(true) {}

  constexpr std::string_view english() const { return english_; }
  constexpr bool empty() const { return english_.empty(); }
  /// What to look up in a catalogue: the format, or else the whole text. Empty if it is verbatim.
  std::string_view key() const {
    return !translatable_ ? "" : format_.empty() ? english_ : format_;
  }
  std::size_t field_count() const;
  /// What was put into that field of the format, counted from 0. Empty past the last.
  TextView field(std::size_t index) const;

 private:
  friend class Text;
  friend constexpr TextView translated(std::string_view english);
  friend constexpr TextView verbatim(std::string_view text);

  /// A field can hold a text with fields of its own, which follow it in the list.
  struct Field {
    std::uint32_t begin = 0;  ///< in the English of the text that holds it
    std::uint32_t size = 0;
    std::uint32_t nested = 0;  ///< how many of the following fields are inside it
    bool translatable = false;
    std::string_view format;
  };

  std::string_view english_;
  bool translatable_ = false;
  std::string_view format_;
  std::span<const Field> fields_;
};

constexpr TextView verbatim(std::string_view text) {
  TextView view;
  view.english_ = text;
  return view;
}

constexpr TextView translated(std::string_view english) {
  TextView view = verbatim(english);
  view.translatable_ = true;
  return view;
}

template <std::size_t Count>
constexpr std::array<TextView, Count> translated(const std::array<std::string_view, Count>& names) {
  std::array<TextView, Count> views;
  for (std::size_t i = 0; i < Count; ++i) views[i] = translated(names[i]);
  return views;
}

/// Who wrote a scene or a lesson. Only the texts of a built-in one are translated.
enum class Origin { user, built_in };

constexpr TextView text_from(Origin origin, std::string_view text) {
  return origin == Origin::built_in ? translated(text) : verbatim(text);
}

/// Owns its characters. One of a usual length allocates nothing, so a frame can make many.
class Text {
  template <class T>
  static constexpr bool is_text = std::is_same_v<T, Text> || std::is_same_v<T, TextView>;
  /// What fmt is given for an argument.
  template <class T>
  using Plain = std::conditional_t<is_text<T>, std::string_view, T>;

  /// A literal in fmt's syntax, checked at compile time. Each `{` takes the next argument.
  template <class... Arguments>
  struct Format {
    consteval Format(const char* literal) : text(literal) {
      [[maybe_unused]] const fmt::format_string<const Arguments&...> checked(text);
      std::size_t count = 0;
      for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '{') continue;
        if (literal[i + 1] != '}' && literal[i + 1] != ':')
          throw "write each field as {} or {:...}";
        ++count;
      }
      if (count != sizeof...(Arguments)) throw "an argument has no field";
    }
    std::string_view text;
  };

 public:
  Text() = default;
  explicit Text(TextView text);

  /// Numbers and strings are put in as they are. A Text or a TextView is translated in its turn.
  template <class... Arguments>
    requires(sizeof...(Arguments) > 0)
  Text(Format<Plain<Arguments>...> format, const Arguments&... arguments) {
    static_assert((!std::is_convertible_v<Arguments, const char*> && ...),
                  "pass a C string as translated(...) or verbatim(...)");
    const std::array<TextView, sizeof...(Arguments)> texts{as_text(arguments)...};
    [&](const auto&... values) {
      fill(format.text, fmt::make_format_args(values...), texts);
    }(as_plain(arguments)...);
  }

  std::string_view english() const { return {english_.items().data(), english_.size()}; }
  operator TextView() const;

  /// Replaces control characters, as `printable` does.
  void make_printable();

 private:
  template <class T>
  static TextView as_text(const T& argument) {
    if constexpr (is_text<T>) {
      return argument;
    } else {
      return {};
    }
  }
  template <class T>
  static decltype(auto) as_plain(const T& argument) {
    if constexpr (is_text<T>) {
      return argument.english();
    } else {
      return (argument);
    }
  }

  void fill(std::string_view format, fmt::format_args values, std::span<const TextView> texts);

  SmallVector<char, 256> english_;
  bool translatable_ = false;
  std::string_view format_;
  SmallVector<TextView::Field, 12> fields_;
};

/// For a terminal or a file.
inline std::vector<std::string> in_english(std::span<const Text> texts) {
  std::vector<std::string> english;
  english.reserve(texts.size());
  for (const Text& text : texts) english.emplace_back(text.english());
  return english;
}

}  // namespace looplab
