// The split view: several loops side by side, in slow motion if need be.
#pragma once

#include "app/ui/compare/comparison.hpp"
#include "app/ui/kit/page.hpp"
#include "app/ui/world/scene_panel.hpp"

namespace looplab {

class ComparePage final : public Page {
 public:
  /// It starts from the sandbox's scene and settings when it is first shown.
  ComparePage(const Runner& sandbox, AskUser ask_user)
      : sandbox_(sandbox), ask_user_(std::move(ask_user)) {}

  /// For all its loops.
  void use_load(const CapturedLoad* load) { wanted_load_ = load; }

  Pace pace() const override { return Pace::smooth; }
  bool presents() const override { return true; }
  Text source_of_plots() const override;
  bool still() const override { return paused_; }
  void start_playing() override;
  bool paused() const override { return paused_; }
  void press(InputChange change) override;
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  void follow_scene();
  bool has_scene() const { return comparison_ && comparison_->scene() == sandbox_.shared_scene(); }
  /// False while its loops must not start.
  bool may_start(Ui& ui, Rect rect) const;
  void show_controls(Ui& ui, Rect rect, std::vector<Action>& actions);
  void show_load(Ui& ui, Stack& stack);
  void show_loop_controls(Ui& ui, Stack& stack, std::size_t index);
  void show_pane(Ui& ui, Rect rect, std::size_t index);
  void perform(Ui& ui, Action action);
  /// The loop whose settings stand for the shared ones: one that can use them all, if any can.
  std::size_t ablest_loop() const;
  void advance();

  const Runner& sandbox_;
  AskUser ask_user_;
  std::optional<Comparison> comparison_;
  const CapturedLoad* wanted_load_ = nullptr;  ///< until the loops have it
  Camera camera_;
  std::array<ScenePanel, Comparison::most_loops> scenes_{
      ScenePanel("scene A", camera_), ScenePanel("scene B", camera_),
      ScenePanel("scene C", camera_), ScenePanel("scene D", camera_)};
  std::vector<Command> commands_;
  std::size_t tab_ = 0;  ///< the shared settings, then one for each loop
  double speed_ = 1;
  bool paused_ = false;
};

}  // namespace looplab
