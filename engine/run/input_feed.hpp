// Gathers the changes of the player's input into one reading for each frame. Main thread only.
#pragma once

#include "engine/sim/command.hpp"
#include "engine/time/time.hpp"

namespace looplab::detail {

class InputFeed {
 public:
  /// How long the automatic player holds its key: about as long as a quick finger does.
  static constexpr std::chrono::milliseconds tap_length{60};

  void add(InputChange change);
  /// Adds what the automatic player has done up to `now`, at `per_second` taps on average.
  void add_taps(const Scene& scene, double per_second, Time now);

  /// What this frame has to tell the world, if anything. It stays until `sent`.
  const ReadInput* unsent() const {
    return !pending_.changes.empty() || last_had_changes_ ? &pending_ : nullptr;
  }
  void sent() {
    last_had_changes_ = !pending_.changes.empty();
    pending_.changes.clear();
  }

 private:
  ReadInput pending_;
  /// If so, even an empty reading is news: it says that those changes are a frame old.
  bool last_had_changes_ = false;

  std::optional<Input> tapped_;  ///< while it is down
  std::optional<Time> next_tap_;
  Time release_at_{};
  int taps_ = 0;
};

}  // namespace looplab::detail
