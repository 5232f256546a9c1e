// The edited scene as a document: New, Open and Save. Main thread only.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "app/tools/actions.hpp"
#include "app/tools/editor.hpp"
#include "app/tools/preferences.hpp"
#include "app/ui/dialogs/document.hpp"
#include "engine/os/user.hpp"

namespace looplab {

/// `name` is a path or a built-in name, or empty for the default scene.
Origin origin_of_scene(const std::string& name);

class SceneFiles final : public Document {
 public:
  struct Opened {
    std::shared_ptr<const Scene> scene;
    bool is_new = false;
    bool paused = false;
    Origin origin = Origin::user;
  };
  using GetSettings = std::function<const Settings&()>;

  /// `name` is that of the editor's scene, or empty. `settings` gives those to save with it.
  /// `traces` are of its bodies, so they go when it does.
  SceneFiles(Editor& editor, GetSettings settings, Document& traces, Dialogs& window_dialogs,
             PreferencesFile& preferences, const std::filesystem::path& name,
             const std::filesystem::path& recovery_folder);
  SceneFiles(const SceneFiles&) = delete;
  SceneFiles& operator=(const SceneFiles&) = delete;
  /// The copy of unsaved work gets the latest settings.
  ~SceneFiles() override;

  /// In every frame. True if the scene, or whether it is saved, has changed.
  bool follow_editor();

  /// Ignores an action that is not its own.
  void perform(Ui& ui, Action action);
  /// A path or a built-in name. Throws `bad_file`, and then changes nothing.
  void open(const std::string& name);
  /// Where dialogs start.
  std::filesystem::path folder() const {
    return path().empty() ? os::documents_folder() : path().parent_path();
  }

  /// The editor has this scene now, and the world should too. Once.
  std::optional<Opened> take_opened() { return std::exchange(opened_, {}); }
  std::string title() const;

 private:
  bool unsaved() const override { return editor_.unsaved(); }
  Text what_is_unsaved() const override;
  std::filesystem::path suggested_path() const override;
  Writer writer() const override;
  void mark_saved() override;
  void offer(const Recovery::Work& work) override;
  std::string keep_original(const std::filesystem::path& target) const override;

  std::string shown_name() const;
  void ask_to_replace_then(const Then& go_on);
  void make_current(Opened opened, const OwnFile& file, bool is_saved);

  Editor& editor_;
  GetSettings settings_;
  Document& traces_;
  PreferencesFile& preferences_;
  std::tuple<std::shared_ptr<const Scene>, bool, std::filesystem::path> followed_;
  std::optional<Opened> opened_;
};

}  // namespace looplab
