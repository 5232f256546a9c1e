// A game's own cost for each frame, which stands in for the constant costs. capture/load.hpp makes
// one. It never changes, so any thread may read it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/meter/samples.hpp"

namespace looplab {

struct CapturedLoad {
  struct Frame {
    FrameCost processor;
    Duration gpu{};
  };

  std::vector<Frame> frames;  ///< never empty; a run that outlasts them starts them again
  /// If so, each cost is a whole frame with all its waits, and needs no cap to give its rate.
  bool sets_own_rate = false;
  bool has_gpu = false;
  bool has_render = false;  ///< if not, all the processor time is in `logic`

  std::filesystem::path path;
  std::string process;         ///< whose frames they are; empty if the file does not say
  std::string chosen_process;  ///< as it was asked for, which finds them again
  std::vector<std::string_view> assumptions;  ///< a sentence each
  std::vector<std::string> warnings;          ///< of what was left out of the file
  std::uint64_t hash = 0;                     ///< of the frames
  // What the game itself achieved.
  Duration length{};
  double fps = 0;
  double low_1_fps = 0;

  std::string name() const { return path.filename().string(); }
};

}  // namespace looplab
