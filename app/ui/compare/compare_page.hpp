// The split view: several loops side by side, in slow motion if need be.
#pragma once

#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/setting_list.hpp"
#include "app/ui/side_by_side/loop_panes.hpp"

namespace looplab {

class ComparePage final : public SideBySidePage {
 public:
  /// It starts from the sandbox's scene and settings, and again when the sandbox has another scene.
  /// Its dialogs start in `folder`.
  ComparePage(const Runner& sandbox, Dialogs& dialogs, std::filesystem::path folder,
              AskUser ask_user)
      : sandbox_(sandbox),
        dialogs_(dialogs),
        folder_(std::move(folder)),
        ask_user_(std::move(ask_user)) {}

  /// For all its loops.
  void use_load(const CapturedLoad* load) { wanted_load_ = load; }
  /// One that was saved in `file`.
  void open(ComparisonSetup setup, const std::filesystem::path& file);
  /// None until it has started.
  std::optional<ComparisonSetup> setup() const;

  bool presents() const override { return true; }
  void start_playing() override;
  bool paused() const override { return panes_.paused; }
  void press(InputChange change) override;
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;

 private:
  /// False while its loops must not start.
  bool follow_scene(Ui& ui, Rect rect);
  bool may_start(Ui& ui, Rect rect) const;
  void ask_to_save();
  void ask_to_export();
  void show_controls(Ui& ui, Rect rect, std::vector<Action>& actions);
  void show_shared_controls(Ui& ui, Stack& stack, std::vector<Action>& actions);
  void show_loop_controls(Ui& ui, Stack& stack, std::size_t index);
  void perform(Ui& ui, Action action);
  /// The loop whose settings stand for the shared ones: one that can use them all, if any can.
  std::size_t ablest_loop() const;

  const Runner& sandbox_;
  Dialogs& dialogs_;
  std::filesystem::path folder_;
  std::string file_name_ = "comparison.json";
  AskUser ask_user_;
  std::shared_ptr<const Scene> followed_;  ///< the sandbox's, when the loops started
  // These wait until the loops have them.
  std::optional<ComparisonSetup> opened_;
  const CapturedLoad* wanted_load_ = nullptr;
  std::size_t tab_ = 0;  ///< the shared settings, then one for each loop
  SettingList list_;
  bool shows_errors_ = false;
};

}  // namespace looplab
