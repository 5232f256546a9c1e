// Pictures of the accumulator and of the three buffers. Both work too fast to watch, so a few
// frames of the live run are played back slowly, and then the newest few. Main thread only.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "app/ui/lessons/loop_trace.hpp"
#include "engine/lesson/lesson.hpp"

namespace looplab {

// Each draws the moment `time_s` of the playback, and returns false once that is past its end.
bool accumulator_diagram(Ui& ui, Rect rect, const FrameRun& run, double time_s);
bool buffer_diagram(Ui& ui, Rect rect, const FrameRun& run, double time_s);

class DiagramPanel {
 public:
  void clear() { run_.count = 0; }
  void show(Ui& ui, Rect rect, Diagram diagram, const FrameRun& newest, bool paused);

 private:
  FrameRun run_;
  double time_s_ = 0;
};

}  // namespace looplab
