// The column of settings: the basic ones first, and the rest under tabs.
#pragma once

#include "app/ui/view.hpp"

namespace looplab {

class ControlsPanel {
 public:
  void show(Ui& ui, Rect rect, const View& view, Requests& requests);

 private:
  std::size_t tab_ = 0;
};

}  // namespace looplab
