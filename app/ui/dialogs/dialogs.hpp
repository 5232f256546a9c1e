// The question or the file dialog that is open over the window. A question can stand over a file
// dialog, which comes back after it. Main thread only.
#pragma once

#include "app/ui/dialogs/file_browser.hpp"

namespace looplab {

struct Question {
  struct Answer {
    TextView label;
    SDL_Keycode key;
    std::function<void(Ui&)> act;  ///< may be empty
  };

  TextView title;
  Text text;
  std::vector<Answer> answers;  ///< the suggested one first
};

class Dialogs {
 public:
  void ask(Question question) { question_ = std::move(question); }
  /// A message with a Close button.
  void tell(TextView title, TextView text);
  /// It asks before it lets a file be replaced. A browser has its own dialog for opening, whose
  /// files arrive as dropped ones.
  void choose_file(FileRequest request);
  /// For a file that is opened another way. It closes an Open dialog, and is false if any other
  /// dialog still needs its answer.
  bool make_way();

  bool any_open() const { return question_ || chooser_; }
  /// Whether a file has been chosen, and waits for `use_chosen`.
  bool has_chosen() const { return chosen_.has_value(); }
  /// Reads or writes it, which can take long.
  void use_chosen(Ui& ui);
  /// In every frame, after all else.
  void show(Ui& ui, Rect window);

 private:
  void show_question(Ui& ui, Rect window);
  void show_browser(Ui& ui, Rect window);

  std::optional<Question> question_;
  std::optional<FileBrowser> chooser_;
  std::optional<ChosenFile> chosen_;
};

}  // namespace looplab
