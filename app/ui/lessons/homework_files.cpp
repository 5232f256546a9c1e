#include "app/ui/lessons/homework_files.hpp"

#include "engine/core/user_files.hpp"
#include "engine/lesson/handout.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

void ask_to_save_beside(Dialogs& dialogs, const ListedLesson& listed, TextView title,
                        const std::string& name, std::function<std::string()> text) {
  std::vector<fs::path> needed{listed.path};
  for (const LessonStep& step : listed.lesson.steps) needed.emplace_back(step.scene_origin);
  const auto refusal = [needed](const fs::path& path) -> std::optional<Text> {
    for (const fs::path& other : needed) {
      if (std::error_code gone; fs::equivalent(path, other, gone))
        return Text("The lesson needs {}. Choose another name.", path.filename().string());
    }
    return std::nullopt;
  };
  dialogs.choose_file(
      {.title = title,
       .folder = listed.path.empty() ? os::documents_folder() : listed.path.parent_path(),
       .name = name + ".json",
       .types = {{.ending = ".json"}},
       .use =
           [text = std::move(text)](Ui& ui, const ChosenFile& file) {
             write_atomically(file.path, text());
             ui.notify(Text("Saved {}", file.path.string()));
           },
       .refusal = refusal});
}

std::string stem_of(const ListedLesson& listed) {
  return file_name_from(listed.path.empty() ? listed.lesson.title : listed.path.stem().string());
}

}  // namespace

void ask_to_save_handout(Dialogs& dialogs, const ListedLesson& listed) {
  ask_to_save_beside(dialogs, listed, "Save a handout, without the answers",
                     stem_of(listed) + "-handout",
                     [lesson = listed.lesson] { return handout_text(lesson); });
}

void ask_to_save_sheet(Dialogs& dialogs, const ListedLesson& listed, const AnswerSheet& sheet) {
  ask_to_save_beside(dialogs, listed, "Save the answer sheet",
                     file_name_from(sheet.name) + " - " + file_name_from(listed.lesson.title),
                     [sheet] { return sheet_text(sheet); });
}

}  // namespace looplab
