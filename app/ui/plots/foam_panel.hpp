// What foam edits cost the world's thread, where a job's time goes, and how soon edits show.
// Main thread only.
#pragma once

#include <deque>

#include "app/ui/kit/ui.hpp"
#include "app/ui/world/view.hpp"
#include "engine/metrics/observer.hpp"

namespace looplab {

class FoamPanel final : public Observer {
 public:
  struct Sample {
    double time_s = 0;
    double ms = 0;
    JobTimes job;
  };

  void on_step(const StepSample& step) override;
  void on_edit(const EditSample& edit) override;
  void clear() { *this = {}; }
  void show(Ui& ui, Rect strip, Rect rect, const View& view) const;

 private:
  std::deque<Sample> costs_;
  std::deque<Sample> jobs_;
  std::deque<Sample> delays_;
};

}  // namespace looplab
