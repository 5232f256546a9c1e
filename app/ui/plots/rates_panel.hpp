// The four numbers that matter, each large and above its plot over time.
#pragma once

#include "app/ui/kit/widgets.hpp"
#include "app/ui/world/view.hpp"

namespace looplab {

class RatesPanel {
 public:
  /// The choice of time span goes at the right of `strip`.
  void show(Ui& ui, Rect strip, Rect rect, const View& view);

 private:
  std::size_t span_ = 0;
};

}  // namespace looplab
