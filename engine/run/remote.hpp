// The main thread's remote control of the world. It knows what the user has asked for, and sends
// that through the Channels. Runner describes the functions that it passes on to this.
#pragma once

#include "engine/run/channels.hpp"

namespace looplab::detail {

/// Gathers the changes of the player's input into one reading for each frame.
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

class Remote {
 public:
  /// While `is_held` is true, the world stands still as if it were paused.
  Remote(std::shared_ptr<const Scene> scene, const Settings& settings, Channels& channels,
         std::function<bool()> is_held)
      : scene_(std::move(scene)),
        settings_(settings),
        settings_sent_(settings),
        channels_(channels),
        is_held_(std::move(is_held)) {}

  /// From now on, any mode that is asked for is this one.
  void fix_mode(Mode mode);
  void configure(const Settings& settings);
  void set_paused(bool paused);
  bool post(const Command& command);
  bool step_once();
  void press(InputChange change);
  std::uint32_t watch(std::vector<Quantity> quantities);

  /// Sends the settings and the pause, if they have changed. What a full mailbox refuses is sent by
  /// the next call.
  void send_changes();
  /// Once a frame: sends those, and then the input that was read at `read_at`.
  void send_input(Time now, Time read_at);
  /// Hears whether the world has paused itself, and throws what has ended its thread.
  void collect_failures();
  std::optional<std::string> take_breakdown() { return std::exchange(breakdown_, {}); }

  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  const Settings& settings() const { return settings_; }
  bool paused() const { return paused_; }

 private:
  Settings allowed(Settings wanted) const;

  std::shared_ptr<const Scene> scene_;
  Settings settings_;
  Settings settings_sent_;
  std::optional<Mode> fixed_mode_;
  Channels& channels_;
  std::function<bool()> is_held_;

  bool paused_ = false;
  std::optional<bool> paused_sent_ = false;  ///< none if the world has changed it since
  std::optional<std::string> breakdown_;
  InputFeed input_;
  std::uint32_t watch_requests_ = 0;
};

}  // namespace looplab::detail
