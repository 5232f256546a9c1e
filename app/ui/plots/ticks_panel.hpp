// The tick groups and functions, with their counts and times, and controls for each function.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

class TicksPanel {
 public:
  void show(Ui& ui, Rect strip, Rect rect, const Snapshot& snapshot,
            std::vector<Command>& commands);

 private:
  /// The mean for one step over the last stretch, from totals.
  struct Mean {
    void update(PhaseTotal total, double steps);

    PhaseTotal before;
    double runs = 0;
    double microseconds = 0;
  };

  void update_means(const Snapshot& snapshot);
  void show_groups(Ui& ui, Rect rect, const Snapshot& snapshot) const;
  void show_function(Ui& ui, Rect line, const TickKind& kind, const Mean& mean,
                     std::vector<Command>& commands) const;

  std::int64_t step_ = 0;
  Time updated_{};
  std::array<Mean, tick_group_count + 1> groups_;
  std::vector<Mean> kinds_;
};

}  // namespace looplab
