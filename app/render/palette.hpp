// Every colour. The hues are from Okabe and Ito's colour-blind-safe set, lightened for a dark
// ground.
#pragma once

#include <array>
#include <cstdint>

namespace looplab {

/// Red in the lowest byte, as both ImGui and OpenGL take it.
using Colour = std::uint32_t;

constexpr Colour rgb(std::uint32_t hex) {
  return 0xFF000000 | (hex & 0xFF) << 16 | (hex & 0xFF00) | hex >> 16;
}

constexpr Colour faded(Colour colour, float opacity) {
  return (colour & 0x00FFFFFF) | static_cast<Colour>(opacity * 255) << 24;
}

namespace palette {

inline constexpr Colour window = rgb(0x171B22);
inline constexpr Colour stage = rgb(0x0D1015);
inline constexpr Colour card = rgb(0x1E242D);
inline constexpr Colour control = rgb(0x2A323E);
inline constexpr Colour hovered = rgb(0x374252);
inline constexpr Colour line = rgb(0x303946);

inline constexpr Colour text = rgb(0xE8ECF2);
inline constexpr Colour muted = rgb(0x9AA6B6);
inline constexpr Colour disabled = rgb(0x647082);
inline constexpr Colour accent = rgb(0xC9D4E4);
inline constexpr Colour warning = rgb(0xF0E442);

inline constexpr Colour main = rgb(0x56B4E9);
inline constexpr Colour simulator = rgb(0xF0A928);
inline constexpr Colour escape = rgb(0xF28AC4);

inline constexpr Colour untouched = rgb(0xB4C0D0);
inline constexpr Colour touched = rgb(0x1FC497);
inline constexpr Colour wall = rgb(0x77869B);

/// For the curves of an experiment. Blue and orange are left to the two threads.
inline constexpr std::array series{touched, escape, rgb(0xA79BFF), warning, accent, rgb(0xFF8A65)};

}  // namespace palette
}  // namespace looplab
