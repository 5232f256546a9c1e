// A game's own cost for each frame, which stands in for the constant costs. capture/load.hpp makes
// one. It never changes, so any thread may read it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/meter/samples.hpp"
#include "engine/settings/choices.hpp"

namespace looplab {

/// Which frames of a capture's file are meant.
struct FrameChoice {
  /// A process's name or id, or a swap chain's address. Of all that fit, the one with the most
  /// frames is taken, and a compositor's last.
  std::string process;
  // From the start of its first frame. A frame counts if it lies wholly between them.
  Duration from{};
  Duration to = never;

  bool is_part() const { return from > Duration::zero() || to != never; }
  friend bool operator==(const FrameChoice&, const FrameChoice&) = default;
};

struct CapturedLoad {
  struct Frame {
    FrameCost processor;
    Duration gpu{};
  };

  std::vector<Frame> frames;  ///< never empty; a run that outlasts them starts them again
  /// The logic of the frame before them, if it is known. It sets the phase between frames and
  /// steps.
  std::optional<Duration> first_logic;
  bool has_logic = true;  ///< if not, all the processor time is `serial`
  bool has_gpu = false;
  bool has_render = false;         ///< if not, the render cost is taken out of `logic`
  std::vector<SettingValue> loop;  ///< of the game itself; see Settings::with_load
  // The parts of the game's latency that its loop does not explain. Every loop gets them.
  Duration input_delay{};    ///< before a frame is presented
  Duration display_delay{};  ///< after that

  std::filesystem::path path;
  std::string process;            ///< whose frames they are; empty if the file does not say
  FrameChoice choice;             ///< as it was asked for, which finds them again
  std::vector<Text> assumptions;  ///< a sentence or two each, and first what `loop` holds
  std::vector<Text> warnings;     ///< of what was left out of the file
  std::uint64_t hash = 0;         ///< of the frames
  // What the game itself achieved.
  Duration length{};
  double fps = 0;
  double low_1_fps = 0;

  std::string name() const { return path.filename().string(); }
};

}  // namespace looplab
