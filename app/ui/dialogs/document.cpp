#include "app/ui/dialogs/document.hpp"

#include <utility>

#include "app/platform/browser.hpp"
#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

Document::Document(Kind kind, Dialogs& window_dialogs, const Recovery::Slots& slots)
    : dialogs(window_dialogs),
      recovery(std::make_unique<Recovery>(slots)),
      kind_(kind),
      ending_(slots.ending),
      offering_(recovery->found_work()) {}

void Document::start(OwnFile file) {
  file_ = std::move(file);
  note_change();
}

// The copy

std::optional<Text> Document::keep() {
  if (!dialogs.any_open()) offer_found_work();  // again, if another question has taken its place
  update_copy();
  return recovery->take_problem();
}

void Document::offer_found_work() {
  try {
    if (offering_) offer(recovery->read());
  } catch (const Error& failure) {
    recovery->set_aside(printable(failure.what()));
    settled();
  }
}

void Document::update_copy() {
  if (offering_ || closed_ || !std::exchange(changed_, false)) return;
  if (const Writer write = kind_.copy_lasts || unsaved() ? writer() : Writer()) {
    recovery->keep([write] { return write({}); }, file_);
  } else {
    recovery->keep({});
  }
}

void Document::ask_to_recover(const Text& what, TextView label, std::function<void(Ui&)> recover) {
  dialogs.ask({"Recover unsaved work?",
               what,
               {{label, SDLK_RETURN, std::move(recover)}, {"Discard", SDLK_d, [this](Ui&) {
                                                             settled();
                                                             recovery->keep({});
                                                           }}}});
}

void Document::close() {
  update_copy();
  closed_ = true;
  if (!offering_ && !kind_.copy_lasts && unsaved()) recovery->keep({});
}

// Saving

bool Document::is_at_risk() {
  return unsaved() && !(kind_.copy_lasts && recovery->is_up_to_date());
}

void Document::ask_to_save_then(const Then& go_on) {
  update_copy();
  if (!unsaved() || (kind_.copy_lasts && recovery->is_safe())) {
    go_on();
    return;
  }
  dialogs.ask({kind_.question,
               what_is_unsaved(),
               {{"Save", SDLK_RETURN, [this, go_on](Ui& ui) { save(ui, go_on); }},
                {"Discard", SDLK_d, [go_on](Ui&) { go_on(); }},
                {"Cancel", SDLK_ESCAPE, {}}}});
}

void Document::save(Ui& ui, const Then& then) {
  if (path() == suggested_path()) {
    save_to(ui, path(), then);
  } else {
    save_as(then);
  }
}

void Document::save_as(const Then& then) { choose_file(suggested_path(), {}, then); }

void Document::choose_file(const std::filesystem::path& suggested, const Text& problem,
                           const Then& then) {
  dialogs.choose_file(
      {.title = kind_.save_title,
       .folder = suggested.parent_path(),
       .name = suggested.filename().string(),
       .types = {{.ending = ending_}},
       .own = path(),
       .problem = problem,
       .use = [this, then](Ui& ui, const ChosenFile& file) { save_to(ui, file.path, then); },
       .refusal = [this](const std::filesystem::path& target) { return refusal(target); }});
}

void Document::save_to(Ui& ui, const std::filesystem::path& target, const Then& then) {
  // A download replaces nothing.
  if (browser() != nullptr || target != path() || !changed_on_disk(target, file_.fingerprint)) {
    write_to(ui, target, then);
    return;
  }
  dialogs.ask(
      {"The file has changed",
       Text("{} has been changed elsewhere since it was opened or saved here. "
            "Replacing it loses those changes.",
            in_quotes(target.filename().string())),
       {{"Save as…", SDLK_RETURN, [this, then](Ui&) { save_as(then); }},
        {"Replace", SDLK_r, [this, target, then](Ui& later) { write_to(later, target, then); }},
        {"Cancel", SDLK_ESCAPE, {}}}});
}

void Document::write_to(Ui& ui, const std::filesystem::path& target, const Then& then) {
  try {
    const std::string original = browser() == nullptr ? keep_original(target) : "";
    const std::string text = writer()(target.parent_path());
    write_atomically(target, text);
    start({target, fingerprint_of(text)});
    ui.notify(original.empty() ? hand_over(target)
                               : Text("Saved {}; the file as it was typed is kept as {}",
                                      target.string(), original));
  } catch (const Error& problem) {
    choose_file(target, Text(verbatim(printable(problem.what()))), then);
    return;
  }
  mark_saved();
  if (then) then();
}

}  // namespace looplab
