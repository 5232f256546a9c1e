// Runs the tasks of Box2D 3 on our worker pool.
//
// Box2D starts some tasks and later waits for each. A Pool runs a loop to its end. So tasks are
// only listed as they come, and the first wait runs all that are listed.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "engine/sync/pool.hpp"

namespace looplab::physics::box2d {

class Tasks {
 public:
  /// `threads` counts the one that steps the world.
  explicit Tasks(int threads);

  /// It must outlive the world. With one thread it changes nothing.
  void hook_into(b2WorldDef& world);

 private:
  struct Piece {
    b2TaskCallback* task;
    int begin;
    int end;
    void* context;
  };

  void list(b2TaskCallback* task, int count, int least_range, void* context);
  void run_listed();

  Pool pool_;
  std::vector<Piece> pieces_;
};

}  // namespace looplab::physics::box2d
