// The column of settings: the basic ones first, and the rest under tabs.
#pragma once

#include "app/ui/page.hpp"
#include "app/ui/view.hpp"

namespace looplab {

class ControlsPanel {
 public:
  void show(Ui& ui, Rect rect, const View& view, Settings& wanted, std::vector<Action>& actions);

 private:
  std::size_t tab_ = 0;
};

}  // namespace looplab
