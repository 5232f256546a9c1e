#include "app/ui/shell/scene_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/tools/scene_on_disk.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/path.hpp"
#include "engine/recording/recording.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const fs::path& name) {
  std::error_code unknown;
  return origin_of_scene(name.string()) == Origin::built_in || !fs::is_regular_file(name, unknown)
             ? fs::path()
             : os::full_path(name);
}

}  // namespace

Origin origin_of_scene(const std::string& name) {
  return name.empty() || built_in_named("scene", name) ? Origin::built_in : Origin::user;
}

SceneFiles::SceneFiles(Editor& editor, GetSettings settings, Dialogs& dialogs,
                       PreferencesFile& preferences, const fs::path& path,
                       const fs::path& recovery_folder)
    : editor_(editor),
      settings_(std::move(settings)),
      dialogs_(dialogs),
      preferences_(preferences),
      path_(path_of(path)),
      fingerprint_(fingerprint_of(editor.scene().source)),
      recovery_(recovery_folder) {
  if (!path_.empty()) preferences_.values.note_recent(path_);
  if (const auto work = recovery_.take_found()) offer_recovery(*work);
}

SceneFiles::~SceneFiles() {
  if (!recovery_undecided_)
    recovery_.finish(quit_ ? Recovery::Work() : unsaved_work(), settings_());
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
  dialogs_.ask(
      {"Recover unsaved work?",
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
        {"Discard", SDLK_d, [this](Ui&) { recovery_undecided_ = false; }}}});
}

void SceneFiles::ask_to_save_then(const std::function<void()>& go_on) {
  if (!editor_.unsaved()) {
    go_on();
    return;
  }
  dialogs_.ask({"Save your changes?",
                Text("{} has changes that are not saved.",
                     in_quotes(path_.empty() ? editor_.scene().name : path_.filename().string())),
                {{"Save", SDLK_RETURN,
                  [this, go_on](Ui& ui) {
                    after_saving_ = go_on;
                    save(ui);
                  }},
                 {"Discard", SDLK_d, [go_on](Ui&) { go_on(); }},
                 {"Cancel", SDLK_ESCAPE, {}}}});
}

void SceneFiles::make_current(Opened opened, const fs::path& path, bool is_saved) {
  editor_.open(opened.scene, is_saved, opened.origin);
  fingerprint_ = fingerprint_of(opened.scene->source);
  opened.path = path;
  opened_ = std::move(opened);
  path_ = path;
  if (!path.empty()) preferences_.values.note_recent(path);
}

void SceneFiles::open(const std::string& name) {
  const auto scene = load_scene(name);
  ask_to_save_then([this, scene, name, asked = editor_.unsaved()] {
    std::error_code unknown;
    // If the question has just saved to that very file, what was read above is out of date.
    const bool just_saved =
        !editor_.unsaved() && !path_.empty() && asked && fs::equivalent(name, path_, unknown);
    make_current(
        {.scene = just_saved ? checked(with_settings(editor_.scene(), settings_())) : scene,
         .origin = origin_of_scene(name)},
        path_of(name), true);
  });
}

void SceneFiles::save_as(const Text& problem) {
  dialogs_.choose_file({.title = "Save the scene as",
                        .folder = folder(),
                        .name = path_.empty() ? file_name_from(editor_.scene().name) + ".json"
                                              : path_.filename().string(),
                        .types = {{.ending = ".json"}},
                        .own = path_,
                        .problem = problem,
                        .use = [this](Ui& ui, const ChosenFile& file) { save_to(ui, file.path); },
                        .on_cancel = [this] { after_saving_ = {}; }});
}

void SceneFiles::save(Ui& ui) {
  if (path_.empty()) {
    save_as();
  } else {
    save_to(ui, path_);
  }
}

void SceneFiles::save_to(Ui& ui, const fs::path& path) {
  if (path != path_ || !changed_on_disk(path, fingerprint_)) {
    write_to(ui, path);
    return;
  }
  dialogs_.ask({"The file has changed",
                Text("{} has been changed elsewhere since it was opened or saved here. "
                     "Replacing it loses those changes.",
                     in_quotes(path.filename().string())),
                {{"Save as…", SDLK_RETURN, [this](Ui&) { save_as(); }},
                 {"Replace", SDLK_r, [this, path](Ui& later) { write_to(later, path); }},
                 {"Cancel", SDLK_ESCAPE, [this](Ui&) { after_saving_ = {}; }}}});
}

void SceneFiles::write_to(Ui& ui, const fs::path& path) {
  try {
    const std::string original = keep_typed_original(path);
    const std::string text = scene_text(with_settings(editor_.scene(), settings_()));
    write_atomically(path, text);
    fingerprint_ = fingerprint_of(text);
    ui.notify(original.empty() ? Text("Saved {}", path.string())
                               : Text("Saved {}; the file as it was typed is kept as {}",
                                      path.string(), original));
  } catch (const Error& problem) {
    save_as(Text(verbatim(printable(problem.what()))));
    return;
  }
  path_ = path;
  editor_.mark_saved();
  preferences_.values.note_recent(path_);
  preferences_.save();
  if (const auto go_on = std::exchange(after_saving_, {})) go_on();
}

void SceneFiles::perform(Ui& ui, Action action) {
  if (action == Action::quit) ask_to_save_then([this] { quit_ = true; });
  if (dialogs_.any_open()) return;
  if (action == Action::new_scene)
    ask_to_save_then([this] {
      make_current(
          {checked({.bounds = {.material = {.friction = 0.5F}}}), true, true, Origin::built_in, {}},
          {}, true);
    });

  if (action == Action::save_scene) save(ui);
  if (action == Action::save_scene_as) save_as();
}

void SceneFiles::keep_unsaved_work(Ui& ui) {
  if (!recovery_undecided_) recovery_.keep(unsaved_work(), settings_());
  if (const auto problem = recovery_.take_problem()) ui.warn(*problem);
}

}  // namespace looplab
