// New, Open, Save and Quit: the File menu, its dialogs, and the questions that keep work from being
// lost. Main thread only.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/tools/actions.hpp"
#include "app/tools/editor.hpp"
#include "app/tools/preferences.hpp"
#include "app/tools/recovery.hpp"
#include "app/ui/shell/file_browser.hpp"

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
  };

  /// `path` is that of the editor's scene, or empty. `settings` are the ones to save with it.
  SceneFiles(Editor& editor, const Settings& settings, PreferencesFile& preferences,
             const std::filesystem::path& path, const std::filesystem::path& recovery_folder);
  SceneFiles(const SceneFiles&) = delete;
  SceneFiles& operator=(const SceneFiles&) = delete;
  /// Unless the user has chosen to lose it, unsaved work stays recoverable.
  ~SceneFiles();

  /// Cuts its button off the right of `toolbar`.
  void show_menu(Ui& ui, Rect& toolbar, std::vector<Action>& actions);
  /// In every frame, after all else.
  void show_dialogs(Ui& ui, Rect window);
  bool has_dialog() const { return question_ || browser_; }

  /// Ignores an action that is not its own.
  void perform(Ui& ui, Action action);
  /// A path or a built-in name. A bad file gives a message and changes nothing.
  void open(Ui& ui, const std::string& name);

  /// The editor has this scene now, and the world should too. Once.
  std::optional<Opened> take_opened() { return std::exchange(opened_, {}); }
  bool quit() const { return quit_; }
  std::string title() const;

  /// If `name` is a file whose encoding had to be guessed.
  static void warn_of_encoding(Ui& ui, const std::filesystem::path& name);

 private:
  struct Answer {
    TextView label;
    SDL_Keycode key;
    std::function<void(Ui&)> act;
  };
  struct Question {
    TextView title;
    Text text;
    std::vector<Answer> answers;  ///< the suggested one first
  };

  void ask_to_save_then(const std::function<void()>& go_on);
  void make_current(Opened opened, const std::filesystem::path& path, bool is_saved);
  void browse(FileBrowser::Purpose purpose);
  void save(Ui& ui);
  void save_to(Ui& ui, const std::filesystem::path& path);
  void write_to(Ui& ui, const std::filesystem::path& path);
  void offer_recovery(const Recovery::Work& work);
  void show_question(Ui& ui, Rect window);
  void show_browser(Ui& ui, Rect window);
  Recovery::Work unsaved_work() const;

  Editor& editor_;
  const Settings& settings_;
  PreferencesFile& preferences_;
  std::filesystem::path path_;
  std::uint64_t fingerprint_;  ///< of that file, when it was last read or saved
  Recovery recovery_;
  bool recovery_undecided_ = false;
  std::optional<Question> question_;
  std::optional<FileBrowser> browser_;
  std::function<void()> after_saving_;
  std::optional<Opened> opened_;
  bool quit_ = false;
};

}  // namespace looplab
