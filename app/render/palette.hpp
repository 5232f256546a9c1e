// Every colour, in two themes. The hues are from Okabe and Ito's colour-blind-safe set, lightened
// for a dark ground and darkened for a light one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "engine/figure/colour.hpp"

namespace looplab {

/// Halfway between two opaque colours.
constexpr Colour midway(Colour a, Colour b) {
  return 0xFF000000 | (((a & 0xFEFEFE) >> 1) + ((b & 0xFEFEFE) >> 1));
}

enum class Theme { dark, light };
inline constexpr std::array<std::string_view, 2> theme_names{"dark", "light"};

/// Like ImGui's own style there is one palette for the process, which only the main thread uses.
namespace palette {

inline Theme theme = Theme::dark;

/// A colour that follows the theme.
struct Themed {
  std::uint32_t on_dark;
  std::uint32_t on_light;

  operator Colour() const { return rgb(theme == Theme::dark ? on_dark : on_light); }
};

inline constexpr Themed window{0x171B22, 0xFAFBFC};
inline constexpr Themed stage{0x0D1015, 0xFFFFFF};
inline constexpr Themed card{0x1E242D, 0xEDF0F4};
inline constexpr Themed control{0x2A323E, 0xD9DFE7};
inline constexpr Themed hovered{0x374252, 0xBCC6D3};
inline constexpr Themed line{0x303946, 0xB4BDC9};

inline constexpr Themed text{0xE8ECF2, 0x05070A};
inline constexpr Themed muted{0x9AA6B6, 0x39434F};
inline constexpr Themed disabled{0x647082, 0x75808E};
inline constexpr Themed accent{0xC9D4E4, 0x222C3A};
inline constexpr Themed warning{0xF0E442, 0x6B5200};

inline constexpr Themed main{0x56B4E9, 0x005A9E};
inline constexpr Themed simulator{0xF0A928, 0xA34700};
/// For a wide line that the main thread's runs within.
inline constexpr Themed simulator_band{0xF0A020, 0xE8891C};
inline constexpr Themed logic{0xA79BFF, 0x4B3BC4};
inline constexpr Themed escape{0xF28AC4, 0xA3176B};

inline constexpr Themed untouched{0xB4C0D0, 0x2C3644};
inline constexpr Themed touched{0x1FC497, 0x00704F};
inline constexpr Themed wall{0x77869B, 0x4A5565};

inline constexpr std::array teams{Themed{0xF08A78, 0xE8705A}, Themed{0x8F8CFF, 0x7F7BF5}};

/// For the curves of an experiment. Blue and orange are left to the two threads.
inline constexpr std::array series{touched, escape, logic,
                                   warning, accent, Themed{0xFF8A65, 0xB02A10}};

/// The light theme's version of a colour that plots use, with the same opacity.
inline Colour on_paper(Colour colour) {
  constexpr Colour opacity = 0xFF000000;
  for (const Themed& each : {control, text, muted, accent, warning, main, simulator, simulator_band,
                             escape, touched, wall, teams[0], logic, series[5]}) {
    if (rgb(each.on_dark) == (colour | opacity)) return rgb(each.on_light) & (colour | ~opacity);
  }
  return colour;
}

/// The theme's version of one of `paper`'s colours, with the same opacity.
inline Colour on_screen(Colour colour) {
  constexpr Colour opacity = 0xFF000000;
  static_assert(series.size() == paper::series.size());
  for (std::size_t i = 0; i < series.size(); ++i) {
    if (paper::series.at(i) == (colour | opacity)) return series.at(i) & (colour | ~opacity);
  }
  for (const auto& [printed, shown] : {std::pair{paper::ground, card},
                                       {paper::text, text},
                                       {paper::muted, muted},
                                       {paper::axis, disabled},
                                       {paper::grid, line}}) {
    if (printed == (colour | opacity)) return shown & (colour | ~opacity);
  }
  return colour;
}

}  // namespace palette

}  // namespace looplab
