// The four numbers that matter. The two rates share one large plot; the real-time factor and the
// escapes are beside it.
#pragma once

#include "app/ui/kit/widgets.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

/// Only the numbers, in one low row.
void rate_numbers(Ui& ui, Rect rect, const View& view);
/// Only the two rates, at the right of a line of text.
void rates_in_a_line(const Ui& ui, Rect rect, const View& view);

class RatesPanel {
 public:
  /// The choice of time span goes at the right of `strip`, unless that is empty.
  void show(Ui& ui, Rect strip, Rect rect, const View& view);

 private:
  std::size_t span_ = 0;
};

}  // namespace looplab
