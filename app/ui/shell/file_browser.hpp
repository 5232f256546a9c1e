// The dialog that chooses a scene to open, or a file to save to.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/ui/kit/ui.hpp"

namespace looplab {

class FileBrowser {
 public:
  enum class Purpose { open, save };

  FileBrowser(Purpose purpose, const std::filesystem::path& folder, std::string name);

  Purpose purpose() const { return purpose_; }
  /// Returns what the user has chosen: an absolute path, or the name of a built-in scene.
  std::optional<std::string> show(Ui& ui, Rect window);

  bool cancelled = false;
  Text problem;  ///< shown in the dialog

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };
  struct BuiltIn {
    std::string key;
    std::string name;
    std::string description;
  };

  void enter(const std::filesystem::path& folder);
  std::optional<std::string> show_built_in(Ui& ui, Rect rect) const;
  /// True if a file was chosen for good.
  bool show_entries(Ui& ui, Rect rect);
  std::optional<std::string> accept();

  Purpose purpose_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::vector<BuiltIn> built_in_;
  std::string name_;
  bool focus_name_ = true;
};

}  // namespace looplab
