#include "app/ui/shell/scene_files.hpp"

#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/tools/scene_on_disk.hpp"
#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/recording/recording.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const std::string& name) {
  std::error_code unknown;
  return origin_of_scene(name) == Origin::built_in || !fs::is_regular_file(name, unknown)
             ? fs::path()
             : fs::absolute(name, unknown).lexically_normal();
}

}  // namespace

Origin origin_of_scene(const std::string& name) {
  return name.empty() || built_in_named("scene", name) ? Origin::built_in : Origin::user;
}

SceneFiles::SceneFiles(Editor& editor, const Settings& settings, PreferencesFile& preferences,
                       const fs::path& path, const fs::path& recovery_folder)
    : editor_(editor),
      settings_(settings),
      preferences_(preferences),
      path_(path_of(path)),
      fingerprint_(fingerprint_of(editor.scene().source)),
      recovery_(recovery_folder) {
  if (!path_.empty()) preferences_.values.note_recent(path_);
  if (const auto work = recovery_.take_found()) offer_recovery(*work);
}

SceneFiles::~SceneFiles() {
  if (!recovery_undecided_) recovery_.finish(quit_ ? Recovery::Work() : unsaved_work(), settings_);
}

Recovery::Work SceneFiles::unsaved_work() const {
  return {editor_.unsaved() ? editor_.shared_scene() : nullptr, path_, fingerprint_};
}

std::string SceneFiles::title() const {
  return printable(fmt::format("{}{} – Looplab", editor_.unsaved() ? "*" : "",
                               path_.empty() ? editor_.scene().name : path_.filename().string()));
}

void SceneFiles::offer_recovery(const Recovery::Work& work) {
  recovery_undecided_ = true;
  const auto count = std::ssize(work.scene->bodies);
  question_ = {
      "Recover unsaved work?",
      Text("Looplab ended with unsaved changes to {}, which has {}.",
           in_quotes(work.origin.empty() ? work.scene->name : work.origin.filename().string()),
           count == 1 ? Text("1 body") : Text("{} bodies", with_thousands(count))),
      {{"Recover", SDLK_RETURN,
        [this, work](Ui&) {
          recovery_undecided_ = false;
          // Running it may be what brought Looplab down.
          make_current({.scene = work.scene, .paused = true}, work.origin, false);
          fingerprint_ = work.origin_fingerprint;
        }},
       {"Discard", SDLK_d, [this](Ui&) { recovery_undecided_ = false; }}}};
}

void SceneFiles::ask_to_save_then(const std::function<void()>& go_on) {
  if (!editor_.unsaved()) {
    go_on();
    return;
  }
  question_ = {"Save your changes?",
               Text("{} has changes that are not saved.",
                    in_quotes(path_.empty() ? editor_.scene().name : path_.filename().string())),
               {{"Save", SDLK_RETURN,
                 [this, go_on](Ui& ui) {
                   after_saving_ = go_on;
                   save(ui);
                 }},
                {"Discard", SDLK_d, [go_on](Ui&) { go_on(); }},
                {"Cancel", SDLK_ESCAPE, [](Ui&) {}}}};
}

void SceneFiles::make_current(Opened opened, const fs::path& path, bool is_saved) {
  editor_.open(opened.scene, is_saved, opened.origin);
  fingerprint_ = fingerprint_of(opened.scene->source);
  opened_ = std::move(opened);
  path_ = path;
  if (!path.empty()) preferences_.values.note_recent(path);
}

void SceneFiles::open(Ui& ui, const std::string& name) {
  if (recovery_undecided_) return;
  try {
    const auto scene = load_scene(name);
    browser_.reset();
    ui.clear_warning();
    warn_of_encoding(ui, name);
    ask_to_save_then([this, scene, name, asked = editor_.unsaved()] {
      std::error_code unknown;
      // If the question has just saved to that very file, what was read above is out of date.
      const bool just_saved =
          !editor_.unsaved() && !path_.empty() && asked && fs::equivalent(name, path_, unknown);
      make_current(
          {.scene = just_saved ? checked(with_settings(editor_.scene(), settings_)) : scene,
           .origin = origin_of_scene(name)},
          path_of(name), true);
    });
  } catch (const Error& problem) {
    if (browser_) {
      browser_->problem = Text(verbatim(printable(problem.what())));
    } else {
      question_ = {"This file cannot be opened",
                   Text(verbatim(printable(problem.what()))),
                   {{"Close", SDLK_RETURN, [](Ui&) {}}}};
    }
  }
}

void SceneFiles::warn_of_encoding(Ui& ui, const fs::path& name) {
  if (path_of(name).empty() || name.string().ends_with(recording_ending)) return;
  try {
    if (read_text_and_warning(name).warning.empty()) return;
    ui.warn(
        Text("{} is not UTF-8, and was read as Windows-1252, which may garble its text. Save it as "
             "UTF-8.",
             name.string()));
  } catch (const Error&) {
    return;  // whoever opens it will say why it cannot be read
  }
}

void SceneFiles::browse(FileBrowser::Purpose purpose) {
  std::string name = path_.empty() ? editor_.scene().name + ".json" : path_.filename().string();
  std::ranges::replace(name, '/', '-');
  browser_.emplace(purpose, path_.empty() ? "." : path_.parent_path(),
                   purpose == FileBrowser::Purpose::save ? name : "");
}

void SceneFiles::save(Ui& ui) {
  if (path_.empty()) {
    browse(FileBrowser::Purpose::save);
  } else {
    save_to(ui, path_);
  }
}

void SceneFiles::save_to(Ui& ui, const fs::path& path) {
  if (path != path_ || !changed_on_disk(path, fingerprint_)) {
    write_to(ui, path);
    return;
  }
  browser_.reset();
  question_ = {"The file has changed",
               Text("{} has been changed elsewhere since it was opened or saved here. "
                    "Replacing it loses those changes.",
                    in_quotes(path.filename().string())),
               {{"Save as…", SDLK_RETURN, [this](Ui&) { browse(FileBrowser::Purpose::save); }},
                {"Replace", SDLK_r, [this, path](Ui& later) { write_to(later, path); }},
                {"Cancel", SDLK_ESCAPE, [this](Ui&) { after_saving_ = {}; }}}};
}

void SceneFiles::write_to(Ui& ui, const fs::path& path) {
  try {
    const std::string original = keep_typed_original(path);
    const std::string text = scene_text(with_settings(editor_.scene(), settings_));
    write_atomically(path, text);
    fingerprint_ = fingerprint_of(text);
    ui.notify(original.empty() ? Text("Saved {}", path.string())
                               : Text("Saved {}; the file as it was typed is kept as {}",
                                      path.string(), original));
  } catch (const Error& problem) {
    if (!browser_) browse(FileBrowser::Purpose::save);
    browser_->problem = Text(verbatim(printable(problem.what())));
    return;
  }
  browser_.reset();
  path_ = path;
  editor_.mark_saved();
  preferences_.values.note_recent(path_);
  preferences_.save();
  if (const auto go_on = std::exchange(after_saving_, {})) go_on();
}

void SceneFiles::perform(Ui& ui, Action action) {
  if (action == Action::quit) ask_to_save_then([this] { quit_ = true; });
  if (has_dialog()) return;
  if (action == Action::new_scene)
    ask_to_save_then([this] {
      make_current(
          {checked({.bounds = {.material = {.friction = 0.5F}}}), true, true, Origin::built_in}, {},
          true);
    });
  if (action == Action::open_scene) browse(FileBrowser::Purpose::open);
  if (action == Action::save_scene) save(ui);
  if (action == Action::save_scene_as) browse(FileBrowser::Purpose::save);
}

void SceneFiles::show_menu(Ui& ui, Rect& toolbar, std::vector<Action>& actions) {
  constexpr std::array entries{Action::new_scene,     Action::open_scene, Action::save_scene,
                               Action::save_scene_as, Action::export_csv, Action::save_recording,
                               Action::screenshot,    Action::quit};
  const Button look{"File", "Scenes, recordings and screenshots."};
  const Rect rect = toolbar.cut_right(button_width(ui, look), ui.px(6));
  if (button(ui, rect, look)) ImGui::OpenPopup("file menu");
  if (!ImGui::IsPopupOpen("file menu")) return;

  std::vector<MenuItem> items;
  items.reserve(entries.size());
  for (const Action action : entries)
    items.push_back({shortcut_for(action).help, shortcut_for(action).key_name,
                     action == Action::export_csv || action == Action::quit});
  const std::vector<fs::path> recent = preferences_.values.recent;
  for (const fs::path& path : recent) {
    const std::string_view whole = path.native();
    items.push_back(
        {verbatim(whole.substr(whole.rfind('/') + 1)), "recent", &path == recent.data()});
  }
  const auto chosen =
      popup_list(ui, "file menu", {{rect.max.x - ui.px(280), rect.min.y}, rect.max}, items);
  if (chosen && *chosen < entries.size()) {
    actions.push_back(entries.at(*chosen));
  } else if (chosen) {
    open(ui, recent[*chosen - entries.size()]);
  }
}

void SceneFiles::show_question(Ui& ui, Rect window) {
  const float text_height =
      ui.paragraph_height(ui.px(460), question_->text, TextStyle::body) / ui.scale();
  const Dialog dialog(ui, "question", window, {500, 120 + text_height});
  Rect rest = dialog.rest.inset(ui.pad(), ui.gap());
  ui.text(rest.cut_top(ui.px(28), ui.gap()), question_->title, TextStyle::title);
  Rect foot = rest.cut_bottom(ui.px(32));
  ui.paragraph(rest, question_->text, TextStyle::body, palette::text);
  ui.landmarks.state("question", question_->text.english());

  std::function<void(Ui&)> act;
  for (const Answer& answer : question_->answers) {
    const Button look{answer.label, answer.label, Icon::none,
                      translated(SDL_GetKeyName(answer.key)), &answer == question_->answers.data()};
    const bool by_key =
        ui.dialog_key(answer.key) || (question_->answers.size() == 1 && ui.escape_pressed());
    if (button(ui, foot.cut_right(std::max(button_width(ui, look), ui.px(96)), ui.px(6)), look) ||
        by_key)
      act = answer.act;
  }
  if (!act) return;
  question_.reset();
  act(ui);
}

void SceneFiles::show_browser(Ui& ui, Rect window) {
  const std::optional<std::string> chosen = browser_->show(ui, window);
  std::error_code unknown;
  if (browser_->cancelled) {
    browser_.reset();
    after_saving_ = {};
  } else if (chosen && browser_->purpose() == FileBrowser::Purpose::open) {
    open(ui, *chosen);
  } else if (chosen && *chosen != path_ && fs::exists(*chosen, unknown)) {
    question_ = {
        "Replace the file?",
        Text("{} already exists.", printable(*chosen)),
        {{"Cancel", SDLK_ESCAPE, [](Ui&) {}},
         {"Replace", SDLK_r, [this, path = *chosen](Ui& later) { save_to(later, path); }}}};
  } else if (chosen) {
    save_to(ui, *chosen);
  }
}

void SceneFiles::show_dialogs(Ui& ui, Rect window) {
  if (question_) {
    show_question(ui, window);
  } else if (browser_) {
    show_browser(ui, window);
  }
  if (!recovery_undecided_) recovery_.keep(unsaved_work(), settings_);
  if (const auto problem = recovery_.take_problem()) ui.warn(*problem);
}

}  // namespace looplab
