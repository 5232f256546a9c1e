// The list of lessons, the one that is open, and its answer sheet. A lesson borrows the live world,
// and leaves the scene that is being edited alone.
#pragma once

#include <map>
#include <optional>

#include "app/tools/background.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/lessons/diagrams.hpp"
#include "app/ui/lessons/homework_files.hpp"
#include "app/ui/lessons/lesson_list.hpp"
#include "app/ui/lessons/lesson_panel.hpp"
#include "app/ui/live/live_panels.hpp"

namespace looplab {

class LessonsPage final : public LivePage {
 public:
  /// Unfinished answer sheets are kept in `sheets_folder`, unless it is empty.
  LessonsPage(LiveWorld& world, LivePanels& panels, Meter& meter, Dialogs& dialogs,
              Background& background, Preferences& preferences,
              std::filesystem::path sheets_folder);

  /// It joins the list, unless it is a built-in one.
  void open(const Lesson& lesson, const std::filesystem::path& path);
  void open_built_in(int number);
  void show_the_list() { player_.open(nullptr); }
  /// For the editor: plays it from that step, with no sheet and no tick.
  void try_out(const Lesson& lesson, std::size_t step);
  /// Only puts it in the list.
  void add_to_list(const Lesson& lesson, const std::filesystem::path& path);
  const std::vector<ListedLesson>& listed() const { return list_.all(); }
  /// What the user has just asked for that is another page's job.
  std::optional<ListChoice> take_choice() { return std::exchange(choice_, {}); }
  /// The list has a way back to the editor while that has a lesson.
  void set_has_draft(bool has_draft) { has_draft_ = has_draft; }
  /// Gives the world back to the edited scene. Coming back starts the same step again.
  void leave(Ui& ui);
  /// Null if none is open.
  const ListedLesson* lesson() const { return lesson_is_open() ? &opened() : nullptr; }
  bool is_trying() const { return trial_ != nullptr && lesson_is_open(); }
  /// Of the lesson that is open.
  void ask_to_save_handout();
  /// Shows the open lesson's sheet, and saves it once it has a name. False if no lesson is open.
  bool ask_to_save_sheet();
  /// Adds the sheets of the lessons that have been opened, brought up to date.
  void add_sheets(std::vector<Document*>& documents);

  Pace pace() const override { return shows_step() ? world_.pace() : Pace::smooth; }
  bool still() const override {
    return !player_.awaits_model() && (!shows_step() || world_.still());
  }
  Text source_of_plots() const override;
  bool uses_arrow_keys() const override { return true; }
  bool presents() const override { return shows_step(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  bool lesson_is_open() const { return player_.lesson() != nullptr; }
  bool shows_step() const { return lesson_is_open() && !sheet_shown_ && !recap_shown_; }
  const ListedLesson& opened() const { return trial_ ? trial_->listed : list_.chosen(); }
  SheetDraft& draft() { return trial_ ? trial_->draft : sheet_->draft; }
  void start_lesson(std::size_t step);
  void close_lesson();
  void finish_lesson();
  void show_list(Ui& ui, const Layout& layout);
  void show_recap(Ui& ui, Rect rect);
  void open_chosen();
  void serve_model();
  void start_step(Ui& ui);
  void show_step(Ui& ui, const Layout& layout, std::vector<Action>& actions);
  void show_sheet(Ui& ui, Rect rect);
  void show_column(Ui& ui, Rect rect, Settings& wanted);
  void navigate(Ui& ui, Rect foot, Settings& wanted);
  /// The readouts and any diagram. It cuts their room off the bottom of `stage`.
  void show_figures(Ui& ui, Rect& stage, const View& view);
  void show_latency(Ui& ui, Rect rect, const View& view);
  /// Cuts the room that it needs off `stage`. False if that leaves none for the world.
  bool show_code(Ui& ui, Rect& stage, Toolbar& toolbar, const Settings& settings);
  void take_keys(Ui& ui, std::vector<Action>& actions);

  LivePanels& panels_;
  Dialogs& dialogs_;
  Background& background_;
  Preferences& preferences_;
  LessonList list_;
  std::optional<ListChoice> choice_;
  bool has_draft_ = false;
  bool has_listed_recent_ = false;

  struct Trial {
    ListedLesson listed;
    SheetDraft draft;
  };
  std::unique_ptr<Trial> trial_;                      ///< if set, it is the open lesson
  std::vector<std::optional<StepOutcome>> outcomes_;  ///< of the open lesson's steps
  bool recap_shown_ = false;
  LessonPlayer player_;
  Job<std::optional<StepRecord>> model_;
  CodePanel code_;
  LoopTrace trace_;
  DiagramPanel diagram_;

  std::filesystem::path sheets_folder_;
  std::map<std::string, SheetFile> sheets_;  ///< by SheetFile::key_of
  SheetFile* sheet_ = nullptr;               ///< of the open lesson
  bool sheet_shown_ = false;

  std::optional<bool> code_wanted_;  ///< until the user chooses, it shows if there is room
  TextView reset_note_;              ///< why the world has just started again
  bool just_opened_ = false;
  double latency_before_ms_ = 0;
  bool measuring_ = false;
  bool world_shown_ = false;  ///< in this frame
};

}  // namespace looplab
