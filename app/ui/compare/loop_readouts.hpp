// What the split view says about each of its loops.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/run/modelled_loop.hpp"

namespace looplab {

/// One row of figures.
void loop_readouts(Ui& ui, Rect rect, const ModelledLoop& loop);

/// The frames that were torn or discarded, if this loop's swapchain does either.
std::optional<Text> swapchain_losses(const ModelledLoop& loop, const Settings& settings);

/// The longest time that `judder_plot` shows.
double longest_advance_ms(const ModelledLoop& loop);

/// How far each of the last frames moved the world. Even bars are smooth motion.
void judder_plot(Ui& ui, Rect rect, const ModelledLoop& loop, TextView title, double top_ms);

}  // namespace looplab
