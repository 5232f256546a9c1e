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
  presents_.clock = &runner_.clock();
  run_frame();
  presents_.last = {};  // the clock starts at the first
  advance_to({});
}

// When a frame ends is known only once it has run, so one frame is always kept waiting.
void ModelledLoop::advance_to(Time time) {
  const auto note_advance = [this](Duration shown, Duration passed) {
    if (advances_.size() == advances_kept) advances_.erase(advances_.begin());
    advances_.push_back({shown, passed});
  };
  while (presents_.last <= time) {
    screen_.advance_to(presents_.last, note_advance);
    row_ = next_row_;
    run_frame();
  }
  screen_.advance_to(time, note_advance);
}

void ModelledLoop::run_frame() {
  runner_.frame(presents_);
  screen_.add(runner_.picture(), runner_.showing());
}

}  // namespace looplab
