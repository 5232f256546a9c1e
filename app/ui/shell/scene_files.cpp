#include "app/ui/shell/scene_files.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/assets.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/path.hpp"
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

SceneFiles::SceneFiles(Editor& editor, GetSettings settings, Document& traces,
                       Dialogs& window_dialogs, PreferencesFile& preferences, const fs::path& name,
                       const fs::path& recovery_folder)
    : Document({"Save the scene as", "Save your changes?"}, window_dialogs, {recovery_folder}),
      editor_(editor),
      settings_(std::move(settings)),
      traces_(traces),
      preferences_(preferences) {
  start({path_of(name), fingerprint_of(editor.scene().source)});
  if (!path().empty()) preferences_.values.note_recent(path());
}

SceneFiles::~SceneFiles() {
  note_change();
  update_copy();
}

bool SceneFiles::follow_editor() {
  const auto& [scene, was_unsaved, file] = followed_;
  if (scene == editor_.shared_scene() && was_unsaved == unsaved() && file == path()) return false;
  followed_ = {editor_.shared_scene(), unsaved(), path()};
  note_change();
  return true;
}

std::string SceneFiles::shown_name() const {
  return path().empty() ? editor_.scene().name : path().filename().string();
}

std::string SceneFiles::title() const {
  return printable(fmt::format("{}{} – Looplab", unsaved() ? "*" : "", shown_name()));
}

Text SceneFiles::what_is_unsaved() const {
  return Text("{} has changes that are not saved.", in_quotes(shown_name()));
}

fs::path SceneFiles::suggested_path() const {
  return path().empty() ? folder() / (file_name_from(editor_.scene().name) + ".json") : path();
}

Document::Writer SceneFiles::writer() const {
  return [scene = editor_.shared_scene(), settings = settings_()](const fs::path&) {
    return scene_text(with_settings(*scene, settings));
  };
}

std::string SceneFiles::keep_original(const fs::path& target) const {
  return keep_typed_original(target, scene_format,
                             [](const Json& document) { return scene_text(read_scene(document)); });
}

void SceneFiles::mark_saved() {
  editor_.mark_saved();
  preferences_.values.note_recent(path());
}

void SceneFiles::offer(const Recovery::Work& work) {
  const auto scene = checked(read_scene(Json::parse(work.source)));
  const auto count = std::ssize(scene->bodies);
  ask_to_recover(
      Text("Looplab ended with unsaved changes to {}, which has {}.",
           in_quotes(work.file.path.empty() ? scene->name : work.file.path.filename().string()),
           count == 1 ? Text("1 body") : Text("{} bodies", with_thousands(count))),
      "Recover", [this, scene, file = work.file](Ui&) {
        settled();
        // Running it may be what brought Looplab down.
        make_current({.scene = scene, .paused = true}, file, false);
      });
}

void SceneFiles::ask_to_replace_then(const Then& go_on) {
  traces_.ask_to_save_then([this, go_on] { ask_to_save_then(go_on); });
}

void SceneFiles::make_current(Opened opened, const OwnFile& file, bool is_saved) {
  editor_.open(opened.scene, is_saved, opened.origin);
  opened_ = std::move(opened);
  start(file);
  if (!path().empty()) preferences_.values.note_recent(path());
}

void SceneFiles::open(const std::string& name) {
  const auto scene = load_scene(name);
  ask_to_replace_then([this, scene, name, asked = unsaved()] {
    std::error_code unknown;
    // If the question has just saved to that very file, what was read above is out of date.
    const bool just_saved = asked && !unsaved() && fs::equivalent(name, path(), unknown);
    const auto opened = just_saved ? checked(with_settings(editor_.scene(), settings_())) : scene;
    make_current({.scene = opened, .origin = origin_of_scene(name)},
                 {path_of(name), fingerprint_of(opened->source)}, true);
  });
}

void SceneFiles::perform(Ui& ui, Action action) {
  if (dialogs.any_open()) return;
  if (action == Action::new_scene) {
    ask_to_replace_then([this] {
      make_current(
          {checked({.bounds = {.material = {.friction = 0.5F}}}), true, true, Origin::built_in}, {},
          true);
    });
  }
  if (action == Action::save_scene) save(ui);
  if (action == Action::save_scene_as) save_as();
}

}  // namespace looplab
