// The solver's three errors, worded once for every panel that shows them.
#pragma once

#include <array>

#include "engine/core/text.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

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
