#include "engine/core/text.hpp"

#include <algorithm>
#include <iterator>

#include "engine/core/wording.hpp"

namespace looplab {

std::size_t TextView::field_count() const {
  std::size_t count = 0;
  for (std::size_t at = 0; at < fields_.size(); at += 1 + fields_[at].nested) ++count;
  return count;
}

TextView TextView::field(std::size_t index) const {
  std::size_t at = 0;
  for (; index > 0 && at < fields_.size(); --index) at += 1 + fields_[at].nested;
  if (at >= fields_.size()) return {};
  const Field& found = fields_[at];
  TextView view = verbatim(english_.substr(found.begin, found.size));
  view.translatable_ = found.translatable;
  view.format_ = found.format;
  view.fields_ = fields_.subspan(at + 1, found.nested);
  return view;
}

Text::Text(TextView text) : translatable_(text.translatable_), format_(text.format_) {
  std::ranges::copy(text.english_, std::back_inserter(english_));
  std::ranges::copy(text.fields_, std::back_inserter(fields_));
}

Text::operator TextView() const {
  TextView view = verbatim(english());
  view.translatable_ = translatable_;
  view.format_ = format_;
  view.fields_ = fields_.items();
  return view;
}

void Text::make_printable() { std::ranges::copy(printable(english()), english_.items().begin()); }

// The fields are formatted one by one, to learn where each lies in the English. A translation can
// then copy them from there, and never has to format anything.
void Text::fill(std::string_view format, fmt::format_args values, std::span<const TextView> texts) {
  translatable_ = true;
  format_ = format;
  std::size_t argument = 0;
  for (std::size_t at = 0; at < format.size();) {
    if (format[at] != '{') {
      english_.push_back(format[at++]);
      continue;
    }
    const TextView& text = texts[argument];
    // The field alone, with its arguments numbered: "{:.{}f}" becomes "{3:.{4}f}".
    SmallVector<char, 32> field;
    for (int depth = 0; field.size() == 0 || depth > 0; ++at) {
      field.push_back(format[at]);
      if (format[at] == '{') fmt::format_to(std::back_inserter(field), "{}", argument++);
      depth += format[at] == '{' ? 1 : format[at] == '}' ? -1 : 0;
    }
    const std::size_t begin = english_.size();
    fmt::vformat_to(std::back_inserter(english_), {field.items().data(), field.size()}, values);
    fields_.push_back(
        {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(english_.size() - begin),
         static_cast<std::uint32_t>(text.fields_.size()), text.translatable_, text.format_});
    std::ranges::copy(text.fields_, std::back_inserter(fields_));
  }
}

}  // namespace looplab
