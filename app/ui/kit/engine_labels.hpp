// Labels that the engine puts together in English, as texts whose parts can be translated.
#pragma once

#include "app/platform/text.hpp"
#include "app/ui/kit/plot.hpp"
#include "engine/experiment/chart.hpp"

namespace looplab {

/// "Main FPS", or "Frame time, mean (ms)".
Text metric_label(const Metric& metric);

// For the charts of built-in experiments.
Text chart_title(const Chart& chart);
/// "Step cost (ms)".
Text chart_x_label(const Chart& chart);

/// "single, accumulator at 50 Hz".
Text loop_in_words(const Settings& settings);

/// Whether numbers that come from these settings are measured, emulated or modelled.
TextView basis_note(const Settings& settings);

/// For the axis of its values.
Plot::Labeller labeller_for(const Metric& metric);

}  // namespace looplab
