// The artificial work in frames and steps. On the real clock it is done and takes what it takes;
// on the virtual clock it is charged at a nominal price.
#pragma once

#include <functional>
#include <optional>

#include "engine/run/device.hpp"
#include "engine/run/matrix_chain.hpp"
#include "engine/run/spikes.hpp"
#include "engine/settings/settings.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

/// What the published phone's frame rates imply.
inline constexpr Duration modelled_multiply{35};

/// Keeps the calling thread busy, a slice at a time. False if `cut` ended it between two slices.
bool stay_busy(Clock& clock, Duration work, Duration slice, const std::function<bool()>& cut);

/// Stands in for a game's logic and its render submission. One thread at a time may run the logic.
class FrameLoad {
 public:
  /// Long work ends early once `cut` is true.
  FrameLoad(Clock& clock, Probe& probe, std::function<bool()> cut)
      : clock_(clock), probe_(probe), cut_(std::move(cut)) {}

  /// That `share` of one frame's logic, and any spike. Returns the whole of this frame's cost.
  /// `captured` takes the place of the frame cost.
  Duration begin_frame(const Settings& settings, double share,
                       const std::optional<FrameCost>& captured);
  /// How much of that was never to be shared.
  Duration serial_time() const { return serial_; }
  /// That `share` of a frame's `cost` and of the overload.
  void run_share(const Settings& settings, Duration cost, double share);
  /// It may run beside the logic.
  void submit(Duration work) { spend_as(Stage::submit, work); }

  /// Does one stage of a frame, and takes as long over it as the emulated device would.
  template <class Work>
  void on_device(const Settings& settings, Work work) {
    const DeviceTimer timer(clock_, settings, settings.main_factor);
    work();
    spend(timer.extra());
  }

 private:
  Duration next_cost(const Settings& settings);
  void spend_as(Stage stage, Duration work);
  void spend(Duration work);
  void overload(const Settings& settings, double share);
  void multiply(int count);
  void multiply_within(int count, Duration time);

  Clock& clock_;
  Probe& probe_;
  std::function<bool()> cut_;
  MatrixChain chain_;
  Spikes spikes_{1};
  std::optional<std::uint32_t> seed_;
  Random spread_{0};
  Duration serial_{};
};

/// What the virtual clock charges for empty ticks; nothing on the real one.
Duration modelled_tick_time(const Settings& settings, std::int64_t ticks_run);

/// The work that a step has besides its own, but for what a DeviceTimer adds.
Duration step_load(const Settings& settings, int bodies);

}  // namespace looplab
