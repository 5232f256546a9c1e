#include "app/ui/lessons/homework_files.hpp"

#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/lesson/lesson.hpp"
#include "engine/os/path.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const ListedLesson& listed) {
  return listed.path.empty() ? os::documents_folder() : os::full_path(listed.path).parent_path();
}

std::optional<Text> refusal_to_replace(const ListedLesson& listed, const fs::path& path) {
  std::vector<fs::path> needed{listed.path};
  for (const LessonStep& step : listed.lesson.steps) needed.emplace_back(step.scene_origin);
  for (const fs::path& other : needed) {
    if (std::error_code gone; fs::equivalent(path, other, gone))
      return Text("The lesson needs {}. Choose another name.", path.filename().string());
  }
  return std::nullopt;
}

Text sheet_in_brief(const AnswerSheet& sheet) {
  const auto predicted = std::ranges::count_if(
      sheet.steps, [](const StepAnswer& step) { return step.prediction.has_value(); });
  const auto written = std::ranges::count_if(
      sheet.steps, [](const StepAnswer& step) { return !step.written.empty(); });
  return Text("{} (predictions: {}, written answers: {})",
              sheet.name.empty() ? TextView("no name") : verbatim(in_quotes(sheet.name)), predicted,
              written);
}

}  // namespace

void ask_to_save_handout(Dialogs& dialogs, const ListedLesson& listed) {
  const std::string stem = listed.path.empty() ? listed.lesson.title : listed.path.stem().string();
  dialogs.choose_file(
      {.title = "Save a handout, without the answers",
       .folder = folder_of(listed),
       .name = file_name_from(stem) + "-handout.json",
       .types = {{.ending = ".json"}},
       .use =
           [lesson = listed.lesson](Ui& ui, const ChosenFile& file) {
             write_atomically(file.path, handout_text(lesson));
             ui.notify(hand_over(file.path));
           },
       .refusal = [listed](const fs::path& path) { return refusal_to_replace(listed, path); }});
}

SheetFile::SheetFile(ListedLesson listed, Dialogs& window_dialogs, const fs::path& folder)
    : Document({"Save the answer sheet", "Save your answers?", true}, window_dialogs,
               {folder, key_of(listed.lesson)}),
      draft(blank_sheet(listed.lesson)),
      listed_(std::move(listed)) {
  offer_found_work();  // now, as the lesson is about to start
  if (recovery->met_another_window()) {
    dialogs.tell("This lesson is open in another window",
                 "That window keeps its answers. What you enter here goes on a separate sheet.");
  } else if (recovery->found_work()) {
    offer_another({folder, key_of(listed_.lesson)});
  }
}

std::string SheetFile::key_of(const Lesson& lesson) {
  return lesson_identity(lesson) + (lesson.handout ? "-handout" : "");
}

void SheetFile::offer(const Recovery::Work& work) {
  draft = SheetDraft(read_sheet(Json::parse(work.source), listed_.lesson));
  start(work.file);
  settled();
}

// Two windows leave two sheets.
void SheetFile::offer_another(const Recovery::Slots& slots) {
  other_ = std::make_unique<Recovery>(slots);
  try {
    if (other_->found_work()) {
      const Recovery::Work work = other_->read();
      const AnswerSheet sheet = read_sheet(Json::parse(work.source), listed_.lesson);
      const auto open_other = [this, work](Ui&) {
        recovery = std::move(other_);
        offer(work);
      };
      const auto discard_other = [this](Ui&) { std::exchange(other_, {})->keep({}); };
      dialogs.ask({"This lesson has another answer sheet",
                   Text("The sheet that was last used has {}. Another window left one that has {}.",
                        sheet_in_brief(draft.sheet()), sheet_in_brief(sheet)),
                   {{"Open the last used", SDLK_RETURN, [this](Ui&) { other_.reset(); }},
                    {"Open the other", SDLK_o, open_other},
                    {"Discard the other", SDLK_d, discard_other}}});
      return;
    }
  } catch (const Error& failure) {
    other_->set_aside(printable(failure.what()));
    if (const auto problem = other_->take_problem())
      dialogs.tell("This lesson has another answer sheet", *problem);
  }
  other_.reset();
}

void SheetFile::follow_draft() {
  if (!draft.take_change()) return;
  unsaved_ = true;
  note_change();
}

void SheetFile::start_anew() {
  draft.start_anew();
  start({});
}

Text SheetFile::what_is_unsaved() const {
  return Text(
      "Your answers to {} cannot be kept on this computer. They are lost unless you save the "
      "sheet.",
      in_quotes(listed_.lesson.title));
}

fs::path SheetFile::suggested_path() const {
  const std::string name = file_name_from(draft.sheet().name);
  return (path().empty() ? folder_of(listed_) : path().parent_path()) /
         (name + (name.empty() ? "" : " - ") + file_name_from(listed_.lesson.title) + ".json");
}

Document::Writer SheetFile::writer() const {
  if (is_blank()) return {};
  return [sheet = draft.sheet()](const fs::path&) { return sheet_text(sheet); };
}

std::optional<Text> SheetFile::refusal(const fs::path& target) const {
  return refusal_to_replace(listed_, target);
}

}  // namespace looplab
