// Labels that the engine puts together in English, as texts whose parts can be translated.
#pragma once

#include <array>

#include "engine/core/text.hpp"
#include "engine/core/wording.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

/// "single, accumulator at 50 Hz".
Text loop_in_words(const Settings& settings);

/// Whether numbers that come from these settings are measured, emulated or modelled.
TextView basis_note(const Settings& settings);

/// The solver's three errors, worded once for every panel that shows them.
struct ErrorReading {
  TextView label;
  TextView short_label;
  Text value;
  TextView help;
};

inline std::array<ErrorReading, 3> error_readings(std::optional<double> energy_change,
                                                  double joint_error_m, double overlap_m) {
  const auto metres = [](double m) { return Text("{:.{}f} m", m, m < 1 ? 3 : 1); };
  return {{{"Energy change", "Energy",
            energy_change ? Text(verbatim(signed_percent(*energy_change))) : Text("–"),
            "How much the total energy has changed since you last changed the world or its steps. "
            "With no "
            "friction and no motor, all of it is the solver's error."},
           {"Joint error", "Joints", metres(joint_error_m),
            "The farthest that a joint has come apart."},
           {"Overlap", "Overlap", metres(overlap_m),
            "The deepest that a body has been in another, or in a wall."}}};
}

}  // namespace looplab
