// Plays a recording: the run so far, or a file.
#pragma once

#include "app/tools/background.hpp"
#include "app/ui/kit/page.hpp"
#include "app/ui/world/scene_panel.hpp"
#include "engine/recording/recording_writer.hpp"
#include "engine/recording/replay_player.hpp"

namespace looplab {

class ReplayPage final : public Page {
 public:
  /// It offers the recordings in `folder`.
  ReplayPage(RecordingWriter& live, Background& background, std::filesystem::path folder);
  ReplayPage(const ReplayPage&) = delete;
  ReplayPage& operator=(const ReplayPage&) = delete;
  ~ReplayPage() override { background_.dispose_of(std::move(player_)); }

  /// With an `escape`, it goes to that one.
  void open_run(const Escape* escape = nullptr);
  void open_file(const std::filesystem::path& path);

  void enter() override;
  Pace pace() const override { return Pace::smooth; }
  bool presents() const override { return true; }
  bool still() const override {
    return status_.snapshot ? paused_ && status_.snapshot->step == target_
                            : !status_.failure.empty();
  }
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  void open(std::function<Recording()> load, std::filesystem::path file);
  void take_status();
  void show_sources(Ui& ui, Stack& stack);
  void show_escapes(Ui& ui, Stack& stack);
  void show_scrubber(Ui& ui, Rect rect);
  void perform(Action action);
  void play();
  void go_to(std::int64_t step);
  void go_to(const Escape& escape);
  std::int64_t last_step() const { return std::ssize(ends_s_) - 1; }
  double end_of_step_s(std::int64_t step) const {
    return ends_s_.at(static_cast<std::size_t>(step));
  }

  RecordingWriter& live_;
  Background& background_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;  ///< the newest few
  std::filesystem::path file_;                ///< empty for the run so far

  std::unique_ptr<ReplayPlayer> player_;
  ReplayPlayer::Status status_;
  std::optional<EngineMismatch> mismatch_;
  std::vector<double> ends_s_{0};  ///< the simulated time after each step, from step 0

  std::int64_t target_ = 0;
  double time_s_ = 0;
  double speed_ = 1;
  bool paused_ = true;
  std::optional<Escape> escape_;
  bool framed_ = false;  ///< the camera has been put on it

  Camera camera_;
  ScenePanel scene_{"scene", camera_};
};

}  // namespace looplab
