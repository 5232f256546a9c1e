// The experiment that Kim Suntae published in 2016, as the built-in experiments "overload" and
// "objects" record it: its scene, its settings and its figures.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/sandbox/budget.hpp"
#include "app/ui/world/view.hpp"
#include "engine/experiment/experiment.hpp"

namespace looplab {

class PublishedExperiment {
 public:
  /// A load that was measured on one thread and on two.
  struct Cell {
    int overload = 0;
    int objects = 0;
    bool operator==(const Cell&) const = default;
  };

  PublishedExperiment();

  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  /// On two threads, with the first load at which the frames fell behind.
  const Settings& first_settings() const { return first_; }
  const std::vector<Cell>& cells() const { return cells_; }

  /// Its own settings with that load, and the mode that `settings` has.
  Settings with_cell(const Settings& settings, const Cell& cell) const;
  /// None if anything that could move a rate differs from every cell.
  std::optional<std::size_t> cell_of(const Settings& settings) const;
  PublishedRates rates_for(const Settings& settings) const;
  /// Whether the emulation was fitted to this very figure, so that a match shows little.
  static bool is_fitted(const Settings& settings);

 private:
  std::shared_ptr<const Scene> scene_;
  Settings first_;
  std::vector<Cell> cells_;
  std::vector<PublishedValue> values_;
};

// The card that stands in the column of controls while the published experiment runs.

/// Offers the published loads, and says what the figures are. True if the user wants to go back.
bool published_card(Ui& ui, Stack& stack, const PublishedExperiment& experiment, const View& view,
                    const Budget& budget, Settings& wanted);

}  // namespace looplab
