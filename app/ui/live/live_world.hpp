// The running world that the Sandbox, Build and Lessons pages share. It passes their commands and
// settings to the runner, calibrates the emulated device, and draws the scene. Main thread only.
#pragma once

#include <map>
#include <set>

#include "app/tools/background.hpp"
#include "app/tools/draft.hpp"
#include "app/tools/editor.hpp"
#include "app/ui/kit/page.hpp"
#include "app/ui/world/body_overlay.hpp"
#include "app/ui/world/escape_marks.hpp"
#include "app/ui/world/scene_panel.hpp"
#include "app/ui/world/view.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/run/runner.hpp"

namespace looplab {

class LiveWorld {
 public:
  /// The world follows the edits of `editor`.
  LiveWorld(Window& window, Runner& runner, Editor& editor, Background& background);

  // For the page that shows it.
  Pace pace() const { return calibration_.running() ? Pace::sparing : Pace::live; }
  bool still() const { return runner_.at_rest() && !calibration_.running(); }

  const History& history() const { return history_; }
  /// For a saved plot.
  Text source_note() const { return history_.source_note(scene_name_); }
  const Runner& runner() const { return runner_; }
  const ScenePanel& scene_panel() const { return scene_panel_; }
  /// What is added here goes to the simulator in `post_commands`.
  std::vector<Command>& commands() { return commands_; }

  /// Starts the world and the history on that scene, which saved plots call `name`.
  void load(Ui& ui, const std::shared_ptr<const Scene>& scene, TextView name, Settings settings,
            bool paused);
  void resume() { runner_.set_paused(false); }
  void start_playing();
  void press(InputChange change) { runner_.press(change); }
  std::uint32_t watch(std::vector<Quantity> quantities) {
    return runner_.watch(std::move(quantities));
  }

  // A page calls these in each frame, in this order.
  /// Takes in a finished calibration. The view is valid until the next call.
  View begin_frame(Ui& ui);
  /// Cuts its room off the top of `stage`, if the scene can be played.
  void show_play_bar(Ui& ui, Rect& stage, std::vector<Action>& actions);
  /// Drags, pans and zooms. Returns true for a click that moved nothing. While the scene is being
  /// `edited`, its own camera has no say.
  bool read_pointer(Ui& ui, Rect rect, bool tool_has_left_button, bool edited = false);
  void configure(Ui& ui, Settings wanted);
  /// Pauses, steps, resets or moves the camera, and ignores any other action.
  void perform(Ui& ui, Action action);
  void post_commands(Ui& ui);
  void zoom_to(Rect box) { camera_.show(scene_panel_.projection(), box); }
  /// Returns the picture that it drew, which shows the `draft` if there is one.
  Picture draw(Ui& ui, SceneRenderer& renderer, const Draft* draft = nullptr);
  /// Says so if the engine or the loop has just hit a limit. A lesson explains that by itself.
  void warn_of_limits(Ui& ui);
  /// Over all else. Returns the escape under the pointer, whose callout ends with `hint`.
  const Escape* draw_escape_marks(Ui& ui, TextView hint);

 private:
  void swap_sim_factor(Settings& wanted);
  void start_calibration(EngineKind engine);
  void finish_calibration(Ui& ui);

  void describe_state(Landmarks& out) const;

  Window& window_;
  Runner& runner_;
  Editor& editor_;
  Background& background_;
  History history_;
  EscapeMarks escapes_;
  Text scene_name_;
  Camera camera_;
  ScenePanel scene_panel_{"scene", camera_};
  MotionOverlay overlay_;
  DraftPicture drafted_;
  std::shared_ptr<const Scene> viewed_scene_;  ///< kept alive, as an edit may replace the runner's

  std::optional<LoadScene> unsent_load_;
  std::vector<Command> commands_;
  bool release_owed_ = false;
  bool vsync_ = false;
  Progress presses_before_;
  std::pair<std::uint32_t, Settings> presses_are_for_;  ///< the world's epoch comes first
  Progress warned_of_;
  int escaped_ = 0;
  std::uint32_t replaced_epoch_ = 0;
  int frames_of_old_steps_ = 0;  ///< after a load, how many may still bring the old scene's steps
  std::set<std::string_view> notices_given_;
  std::pair<std::uint32_t, Settings> notices_are_for_;  ///< the world's epoch comes first
  /// Of the engines that are not in use, each with its reference step.
  std::map<EngineKind, std::pair<double, double>> sim_factors_;
  bool phone_wanted_ = false;  ///< by the scene that is running, once it is calibrated
  Job<std::optional<Calibration>> calibration_;
};

/// A page that shows it.
class LivePage : public Page {
 public:
  explicit LivePage(LiveWorld& world) : world_(world) {}

  Pace pace() const override { return world_.pace(); }
  bool still() const override { return world_.still(); }
  Text source_of_plots() const override { return world_.source_note(); }
  void start_playing() override { world_.start_playing(); }
  bool paused() const override { return world_.runner().paused(); }
  void press(InputChange change) override { world_.press(change); }

 protected:
  LiveWorld& world_;
};

}  // namespace looplab
