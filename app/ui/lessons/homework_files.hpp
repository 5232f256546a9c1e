// The files of a lesson's homework: its handout, and a student's sheet. Saving either never
// replaces the lesson's own file, or one of its scenes. Main thread only.
#pragma once

#include "app/tools/sheet_draft.hpp"
#include "app/ui/dialogs/document.hpp"
#include "app/ui/lessons/lesson_list.hpp"

namespace looplab {

void ask_to_save_handout(Dialogs& dialogs, const ListedLesson& listed);

/// A student's sheet for one lesson. It goes on from its copy, whenever the lesson is opened.
class SheetFile final : public Document {
 public:
  /// The copies are in `folder`, unless that is empty.
  SheetFile(ListedLesson listed, Dialogs& window_dialogs, const std::filesystem::path& folder);

  /// Lessons with the same key share a sheet. A handout has its own, since the lesson that it was
  /// made from lets a prediction be skipped.
  static std::string key_of(const Lesson& lesson);

  /// For the same lesson, opened again.
  void use(const ListedLesson& listed) { listed_ = listed; }
  /// In every frame, before `keep`.
  void follow_draft();
  /// For another student, who must not save over the last one's file.
  void start_anew();

  SheetDraft draft;

 private:
  bool unsaved() const override { return unsaved_ && !is_blank(); }
  Text what_is_unsaved() const override;
  std::filesystem::path suggested_path() const override;
  Writer writer() const override;
  void mark_saved() override { unsaved_ = false; }
  void offer(const Recovery::Work& work) override;
  std::optional<Text> refusal(const std::filesystem::path& target) const override;

  bool is_blank() const { return draft.sheet() == blank_sheet(listed_.lesson); }
  void offer_another(const Recovery::Slots& slots);

  ListedLesson listed_;
  bool unsaved_ = false;
  std::unique_ptr<Recovery> other_;  ///< while the user is asked about it
};

}  // namespace looplab
