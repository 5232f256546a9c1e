#include "app/ui/kit/typed_number.hpp"

#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

/// The engine's message is finished English, so it is written again as a text that can be
/// translated. One that is not listed here stays in English.
Text refusal_text(const Error& problem, const Setting& rule, std::string_view typed) {
  const std::string quoted = in_quotes(typed);
  for (const Text& text :
       {Text("{} is not a number", quoted), Text("{} is not a number; use a decimal point", quoted),
        Text("{} is not a whole number", quoted),
        Text("{} is outside the range {}", quoted, rule.accepted())}) {
    if (text.english() == problem.what()) return text;
  }
  return Text(verbatim(problem.what()));
}

}  // namespace

std::optional<double> read_typed_number(Ui& ui, TextView label, const Setting& rule,
                                        std::string_view typed) {
  try {
    const double value = rule.parse(typed);
    ui.clear_warning();
    return value;
  } catch (const Error& problem) {
    ui.warn(Text("{}: {}", label, refusal_text(problem, rule, typed)));
    return std::nullopt;
  }
}

}  // namespace looplab
