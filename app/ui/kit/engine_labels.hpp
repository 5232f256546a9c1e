// Labels that the engine puts together in English, as texts whose parts can be translated.
#pragma once

#include "engine/core/text.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

/// "single, accumulator at 50 Hz".
Text loop_in_words(const Settings& settings);

/// Whether numbers that come from these settings are measured, emulated or modelled.
TextView basis_note(const Settings& settings);

}  // namespace looplab
