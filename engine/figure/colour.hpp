// Colours, and those of a figure on white paper.
#pragma once

#include <array>
#include <cstddef>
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

/// Red, green or blue, from 0 to 1.
constexpr float channel(Colour colour, std::size_t index) {
  return static_cast<float>(colour >> 8 * index & 0xFF) / 255;
}

/// The window draws each of these in a colour of its theme.
namespace paper {

inline constexpr Colour ground = rgb(0xFFFFFF);
inline constexpr Colour text = rgb(0x1B222C);
inline constexpr Colour muted = rgb(0x4A5565);
inline constexpr Colour axis = rgb(0x75808E);
inline constexpr Colour grid = rgb(0xDDE2E8);
inline constexpr std::array series{rgb(0x008A64), rgb(0xB8508C), rgb(0x5548B0),
                                   rgb(0x7D7200), rgb(0x444C57), rgb(0xD55E00)};
inline constexpr Colour fault = series.back();

constexpr Colour of_series(std::size_t index) { return series.at(index % series.size()); }

}  // namespace paper

}  // namespace looplab
