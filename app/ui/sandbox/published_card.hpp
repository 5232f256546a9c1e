// The card that stands in the column of controls while the published experiment runs.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/sandbox/budget.hpp"
#include "app/ui/sandbox/published.hpp"

namespace looplab {

/// Offers the published loads, and says what the figures are. True if the user wants to go back.
bool published_card(Ui& ui, Stack& stack, const PublishedExperiment& experiment, const View& view,
                    const Budget& budget, Settings& wanted);

}  // namespace looplab
