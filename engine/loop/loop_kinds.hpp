// The table of loops. A row says what its loop is like, so that no other code asks which it is.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace looplab {

class Loop;
struct LoopParts;

/// Which thread steps the world, and when.
enum class Stepping {
  in_frame,     ///< the main thread, within each frame
  game_thread,  ///< a second thread, which also runs the logic, one frame ahead of the drawing
  simulator,    ///< a second thread, on a beat of its own
};

struct LoopKind {
  std::string_view name;  ///< as `--mode` takes it
  std::string_view label;
  std::string_view file;  ///< in engine/loop
  Stepping stepping = Stepping::in_frame;
  bool has_workers = false;  ///< whether it shares the logic among `cores` threads
  std::unique_ptr<Loop> (*make)(const LoopParts& parts, int cores) = nullptr;
  std::string_view about;  ///< a sentence; empty if `stepping` and the step policy say it all
};

std::span<const LoopKind> loop_kinds();

}  // namespace looplab
