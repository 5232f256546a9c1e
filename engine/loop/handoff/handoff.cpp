#include "engine/loop/handoff/latest.hpp"

namespace looplab {

std::unique_ptr<Handoff> make_handoff(const Snapshot& first) {
  return std::make_unique<LatestHandoff>(first);
}

}  // namespace looplab
