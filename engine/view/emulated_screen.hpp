// What an emulated display shows. It keeps a copy of each picture until its time has come and gone.
// It belongs to one thread.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "engine/display/swapchain.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

class EmulatedScreen {
 public:
  /// Of one refresh. If it has more frames than that, the oldest kept one stands for the earlier.
  static constexpr std::size_t most_bands = 4;

  /// How far the depicted time moved at a change of picture, and the time since the last change.
  using OnChange = std::function<void(Duration depicted, Duration passed)>;

  /// In order. The first is on the screen from the start.
  void add(const Picture& picture, const Showing& shown);
  /// Time only goes forward.
  void advance_to(Time time, const OnChange& on_change = {});
  bool empty() const { return frames_.empty(); }
  void clear();

  /// Valid until the next call of any other function. It must not be empty.
  const Picture& picture() const { return frames_.at(current_).picture; }

 private:
  struct Frame {
    Snapshot snapshot;
    Picture picture;
    Showing shown;
  };

  void forget_oldest();
  void link_bands(Time time);

  std::deque<Frame> frames_;
  std::size_t current_ = 0;
  std::vector<Snapshot> spare_;  ///< only memory to reuse
};

}  // namespace looplab
