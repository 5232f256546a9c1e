#include "engine/run/modelled_loop.hpp"

namespace looplab {
namespace {

Settings on_virtual_clock(Settings settings) {
  settings.clock = ClockKind::modelled;
  return settings;
}

}  // namespace

ModelledLoop::ModelledLoop(std::shared_ptr<const Scene> scene, Settings settings, AskUser ask_user,
                           Observer* observer)
    : runner_(std::move(scene), on_virtual_clock(settings), {}, std::move(ask_user)) {
  runner_.meter().add_observer(*this);
  if (observer != nullptr) runner_.meter().add_observer(*observer);
  runner_.frame(display_);
  advance_to({});
}

// When a frame ends is known only once it has run, so one frame is always kept waiting.
void ModelledLoop::advance_to(Time time) {
  while (next_frame_.present <= time) {
    const Picture& next = runner_.picture();
    if (next_frame_.frame > 0) {
      if (advances_.size() == advances_kept) advances_.erase(advances_.begin());
      advances_.push_back({to_duration(next.depicted() - shown_.depicted()), next_frame_.interval});
    }
    snapshot_ = *next.snapshot;
    shown_.blend = next.blend;
    row_ = next_row_;
    runner_.frame(display_);
  }
}

}  // namespace looplab
