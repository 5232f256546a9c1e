// What is drawn over the bodies to explain them: joints, motion and the selection.
#pragma once

#include <deque>
#include <map>

#include "app/render/camera.hpp"
#include "app/tools/handles.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

/// Also a spoke in each of the scene's own circles, which shows it turning.
void draw_joints(const Ui& ui, const Picture& picture, const Projection& projection,
                 float size = 1);
void draw_selection(const Ui& ui, const LiveScene& live, const Projection& projection,
                    const Selection& selection);
void draw_handles(Ui& ui, const Handles& handles, const Projection& projection);
void draw_grid(const Ui& ui, const Bounds& bounds, const Projection& projection, float pitch_m);

/// Velocities, contacts and trails, as far as the settings ask for them.
class MotionOverlay {
 public:
  void draw(const Ui& ui, const Picture& picture, const Projection& projection,
            const Settings& settings);

 private:
  struct Trail {
    BodyId body;
    std::deque<Vec2> points;
  };

  void extend_trails(const Snapshot& snapshot);

  std::vector<Trail> trails_;
  std::int64_t step_ = 0;
  std::uint32_t epoch_ = 0;
};

}  // namespace looplab
