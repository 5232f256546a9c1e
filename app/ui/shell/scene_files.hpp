// New, Open, Save and Quit for the edited scene, and the questions that keep work from being lost.
// Main thread only.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/tools/actions.hpp"
#include "app/tools/editor.hpp"
#include "app/tools/preferences.hpp"
#include "app/tools/recovery.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "engine/os/user.hpp"

namespace looplab {

/// `name` is a path or a built-in name, or empty for the default scene.
Origin origin_of_scene(const std::string& name);

class SceneFiles {
 public:
  struct Opened {
    std::shared_ptr<const Scene> scene;
    bool is_new = false;
    bool paused = false;
    Origin origin = Origin::user;
    std::filesystem::path path;
  };
  using GetSettings = std::function<const Settings&()>;

  /// `path` is that of the editor's scene, or empty. `settings` gives those to save with it.
  SceneFiles(Editor& editor, GetSettings settings, Dialogs& dialogs, PreferencesFile& preferences,
             const std::filesystem::path& path, const std::filesystem::path& recovery_folder);
  SceneFiles(const SceneFiles&) = delete;
  SceneFiles& operator=(const SceneFiles&) = delete;
  /// Unless the user has chosen to lose it, unsaved work stays recoverable.
  ~SceneFiles();

  /// In every frame: keeps the copy that a crash would leave.
  void keep_unsaved_work(Ui& ui);

  /// Ignores an action that is not its own.
  void perform(Ui& ui, Action action);
  /// A path or a built-in name. Throws `bad_file`, and then changes nothing.
  void open(const std::string& name);
  /// Where dialogs start.
  std::filesystem::path folder() const {
    return path_.empty() ? os::documents_folder() : path_.parent_path();
  }

  /// The editor has this scene now, and the world should too. Once.
  std::optional<Opened> take_opened() { return std::exchange(opened_, {}); }
  bool quit() const { return quit_; }
  std::string title() const;

 private:
  void ask_to_save_then(const std::function<void()>& go_on);
  void make_current(Opened opened, const std::filesystem::path& path, bool is_saved);
  void save_as(const Text& problem = {});
  void save(Ui& ui);
  void save_to(Ui& ui, const std::filesystem::path& path);
  /// A failure opens the dialog for another place.
  void write_to(Ui& ui, const std::filesystem::path& path);
  void offer_recovery(const Recovery::Work& work);

  Recovery::Work unsaved_work() const;

  Editor& editor_;
  GetSettings settings_;
  Dialogs& dialogs_;
  PreferencesFile& preferences_;
  std::filesystem::path path_;
  std::uint64_t fingerprint_;  ///< of that file, when it was last read or saved
  Recovery recovery_;
  bool recovery_undecided_ = false;

  std::function<void()> after_saving_;
  std::optional<Opened> opened_;
  bool quit_ = false;
};

}  // namespace looplab
