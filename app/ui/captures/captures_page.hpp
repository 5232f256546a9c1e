// Frame-time captures of the user's own game: their findings, figures and plots, and the way to try
// one as the load of a loop.
#pragma once

#include "app/ui/captures/capture_plots.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/page.hpp"
#include "engine/capture/load.hpp"

namespace looplab {

/// Settings only point to their load, so every one that a run has had is kept until it has ended.
using LoadsInUse = std::vector<std::shared_ptr<const CapturedLoad>>;

class CapturesPage final : public Page {
 public:
  enum class Use { compare, sandbox, experiment };
  struct ChosenLoad {
    const CapturedLoad* load = nullptr;
    Use use{};
  };

  CapturesPage(Dialogs& dialogs, Background& background, LoadsInUse& loads,
               std::filesystem::path report_folder)
      : dialogs_(dialogs),
        loads_(loads),
        report_folder_(std::move(report_folder)),
        open_(background) {}

  void open(const std::filesystem::path& path, FrameChoice frames = {}) {
    open_.open(path, std::move(frames));
  }
  bool is_in_use() const { return open_.is_reading() || !open_.all().empty(); }
  std::optional<ChosenLoad> take_chosen_load() { return std::exchange(chosen_, {}); }
  /// The one whose symptom, or else whose lesson, the user has just asked for.
  const CauseInfo* take_chosen_cause() { return std::exchange(chosen_cause_, nullptr); }

  Pace pace() const override { return Pace::smooth; }
  bool still() const override { return !open_.is_reading(); }
  Text source_of_plots() const override;
  bool take_shortcut(Action action) override;
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;

 private:
  void take_finished();
  void show_results(Ui& ui, Rect rect);
  void show_column(Ui& ui, Rect rect, std::vector<Action>& actions);
  void show_list(Ui& ui, Stack& stack);
  void show_progress(Ui& ui, Stack& stack);
  void keep_part(CapturePlots::Part part);
  void show_findings(Ui& ui, Stack& stack);
  void show_details(Ui& ui, Stack& stack);
  void show_load_buttons(Ui& ui, Stack& stack);
  void ask_to_save_report();

  Dialogs& dialogs_;
  LoadsInUse& loads_;
  std::filesystem::path report_folder_;
  OpenCaptures open_;
  CapturePlots plots_{open_};
  std::size_t selected_ = 0;
  std::optional<ChosenLoad> chosen_;
  const CauseInfo* chosen_cause_ = nullptr;
};

}  // namespace looplab
