// Godot's delta smoothing. It is not told the refresh rate, but estimates it in whole hertz from
// the frames themselves, which takes 180 of them. From then on each delta is a whole number of
// refreshes, and what is left over is carried to the next.
#pragma once

#include "engine/time/time.hpp"

namespace looplab {

class RefreshSmoother {
 public:
  Duration smooth(Duration delta);

  /// 0 until it is sure enough to smooth.
  int refresh_hz() const { return sure_ ? estimate_ : 0; }

 private:
  /// The mean rate of each so many frames in turn.
  struct RateBatch {
    /// 0 until the batch is full.
    double add(Duration delta);

    int size;
    int count = 0;
    Duration length{};
  };
  /// How the batches since the estimate last changed have compared with it.
  struct Votes {
    int same = 0;
    int one_more = 0;
    int far_more = 0;
    int one_less = 0;
    int far_less = 0;
  };

  void vote(int rate);
  /// How far to move the estimate, for a batch that is `gap` above it.
  int correction(int gap);

  RateBatch for_estimate_{60};
  int estimate_ = 0;
  Votes votes_;
  bool sure_ = false;
  bool locked_ = false;

  RateBatch for_check_{64};
  bool keeping_up_ = true;  ///< whether frames come within 5% of the estimate
  Duration carried_{};
};

}  // namespace looplab
