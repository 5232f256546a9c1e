// The window's pages, in the order of their tabs. Preferences hold these numbers.
#pragma once

#include <array>

#include "engine/core/text.hpp"

namespace looplab {

inline constexpr std::array<TextView, 7> page_titles{"Sandbox", "Lessons",     "Build",   "Compare",
                                                     "Replay",  "Experiments", "Captures"};
inline constexpr std::size_t sandbox_page = 0;
inline constexpr std::size_t lessons_page = 1;
inline constexpr std::size_t build_page = 2;
inline constexpr std::size_t compare_page = 3;
inline constexpr std::size_t replay_page = 4;
inline constexpr std::size_t experiments_page = 5;
inline constexpr std::size_t captures_page = 6;
inline constexpr std::size_t gallery_page = 7;

}  // namespace looplab
