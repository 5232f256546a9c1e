// What the window remembers from one start to the next.
#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "app/platform/window.hpp"
#include "app/render/palette.hpp"
#include "app/tools/panel_state.hpp"
#include "app/tools/tool.hpp"

namespace looplab {

struct Preferences {
  static constexpr std::size_t most_recent = 6;

  WindowSize size;
  // The tabs that were open.
  std::size_t page = 0;
  std::size_t control_tab = 0;
  std::size_t plot_tab = 0;
  bool more_settings = false;
  bool hint_dismissed = false;
  Theme theme = Theme::dark;
  std::string language;  ///< empty until one is chosen
  ToolOptions tools;
  PanelStates panels;
  std::vector<std::filesystem::path> recent;  ///< the newest first
  std::filesystem::path export_folder;        ///< empty until one is chosen
  std::vector<std::string> finished_lessons;  ///< by their identities, the oldest first

  void note_finished(const std::string& lesson);
  void note_recent(const std::filesystem::path& path);
  friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// Needed before there is a window to report a problem in, so any gives the default.
WindowSize remembered_size(const std::filesystem::path& folder);

class PreferencesFile {
 public:
  /// With an empty `folder` nothing is read or written. A file that cannot be read gives the
  /// defaults and a `problem`, and is kept under another name.
  explicit PreferencesFile(const std::filesystem::path& folder, bool with_tabs = true);
  // A failure of these is only logged.
  void save();
  /// In every frame, as a tab can be closed at any moment. Another thread writes what has changed.
  void keep();

  Preferences values;
  std::optional<Text> problem;

 private:
  std::filesystem::path path_;
  Preferences kept_;
  std::future<void> writing_;
};

}  // namespace looplab
