#include "app/ui/dialogs/dialogs.hpp"

#include <SDL_keyboard.h>

#include <utility>

#include "app/platform/browser.hpp"
#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

/// One of the files that saving would replace.
std::optional<std::string> file_in_the_way(const FileRequest& request, const ChosenFile& file) {
  if (request.purpose == FileRequest::Purpose::open || file.path == request.own ||
      browser() != nullptr)
    return std::nullopt;
  std::error_code unknown;
  if (std::filesystem::exists(file.path, unknown)) return file.path.string();
  const FileType& type = request.types.at(file.type);
  for (const std::string_view ending : type.companions) {
    if (std::string path = file.stem(type).append(ending); std::filesystem::exists(path, unknown))
      return path;
  }
  return std::nullopt;
}

}  // namespace

void Dialogs::tell(TextView title, TextView text) {
  ask({title, Text(text), {{"Close", SDLK_RETURN, {}}}});
}

void Dialogs::choose_file(FileRequest request) {
  if (browser() == nullptr || request.purpose == FileRequest::Purpose::save) {
    chooser_.emplace(std::move(request));
    return;
  }
  std::vector<std::string_view> endings(request.types.size());
  std::ranges::transform(request.types, endings.begin(), &FileType::ending);
  browser()->choose_files(endings);
}

bool Dialogs::make_way() {
  if (!question_ && chooser_ && chooser_->request.purpose == FileRequest::Purpose::open)
    chooser_.reset();
  return !any_open();
}

void Dialogs::show(Ui& ui, Rect window) {
  if (question_) {
    show_question(ui, window);
  } else if (chooser_) {
    show_browser(ui, window);
  }
}

void Dialogs::show_question(Ui& ui, Rect window) {
  const float width = std::min(ui.px(460), window.width() - ui.px(64));
  const auto width_of = [&](const Question::Answer& answer) {
    return std::max(button_width(ui, {answer.label}), ui.px(96));
  };
  float row_width = -ui.px(6);
  for (const Question::Answer& answer : question_->answers)
    row_width += width_of(answer) + ui.px(6);
  // On a phone, the title may wrap, and the answers may go one above another.
  const bool stacked = ui.compact() && row_width > width;
  const float title_height =
      ui.compact() ? ui.paragraph_height(width, question_->title, TextStyle::title) : ui.px(28);
  const float foot_height =
      stacked ? ui.px(42) * static_cast<float>(question_->answers.size()) - ui.px(6)
              : ui.control(32);
  const float height =
      title_height + ui.paragraph_height(width, question_->text, TextStyle::body) + foot_height;
  const Dialog dialog(ui, "question", window, {500, 60 + height / ui.scale()});
  Rect rest = dialog.rest.inset(ui.pad(), ui.gap());
  const Rect title = rest.cut_top(title_height, ui.gap());
  if (ui.compact()) {
    ui.paragraph(title, question_->title, TextStyle::title, palette::text);
  } else {
    ui.text(title, question_->title, TextStyle::title);
  }
  Rect foot = rest.cut_bottom(foot_height);
  ui.paragraph(rest, question_->text, TextStyle::body, palette::text);
  ui.landmarks.state("question", question_->text.english());

  std::optional<std::function<void(Ui&)>> act;
  for (const Question::Answer& answer : question_->answers) {
    const Button look{answer.label, answer.label, Icon::none,
                      translated(SDL_GetKeyName(answer.key)), &answer == question_->answers.data()};
    const bool by_key =
        ui.dialog_key(answer.key) || (question_->answers.size() == 1 && ui.escape_pressed());
    const Rect place =
        stacked ? foot.cut_top(ui.px(36), ui.px(6)) : foot.cut_right(width_of(answer), ui.px(6));
    if (button(ui, place, look) || by_key) act = answer.act;
  }
  if (!act) return;
  question_.reset();
  if (*act) (*act)(ui);
}

void Dialogs::show_browser(Ui& ui, Rect window) {
  const std::optional<ChosenFile> file = chooser_->show(ui, window);
  if (chooser_->cancelled) {
    chooser_.reset();
    return;
  }
  if (!file) return;
  FileRequest& request = chooser_->request;
  if (const auto refusal = request.refusal ? request.refusal(file->path) : std::nullopt) {
    request.problem = *refusal;
  } else if (const auto existing = file_in_the_way(request, *file)) {
    ask({"Replace the file?",
         Text("{} already exists.", printable(*existing)),
         {{"Cancel", SDLK_ESCAPE, {}},
          {"Replace", SDLK_r, [this, file](Ui&) { chosen_ = file; }}}});
  } else {
    chosen_ = file;
  }
}

void Dialogs::use_chosen(Ui& ui) {
  const std::optional<ChosenFile> file = std::exchange(chosen_, std::nullopt);
  if (!file) return;
  // It is closed first, since what it leads to may open another.
  std::optional<FileBrowser> chooser = std::exchange(chooser_, std::nullopt);
  if (!chooser) return;
  try {
    chooser->request.use(ui, *file);
  } catch (const Error& problem) {
    chooser->request.problem = Text(verbatim(printable(problem.what())));
    chooser_ = std::move(chooser);
  }
}

}  // namespace looplab
