// The dialog that chooses a file to open, or to save to. In a browser it has no folders, and asks
// only for a download's name.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/ui/kit/ui.hpp"

namespace looplab {

struct FileType {
  std::string_view ending;
  TextView label;  ///< if there are several types to choose from
  TextView note;
  /// The endings of other files that are saved with it, under the same stem.
  std::vector<std::string_view> companions;
};

struct ChosenFile {
  std::filesystem::path path;  ///< absolute
  std::size_t type = 0;

  std::string stem(const FileType& of_type) const {
    return path.string().substr(0, path.string().size() - of_type.ending.size());
  }
};

struct FileRequest {
  enum class Purpose { open, save };

  Purpose purpose = Purpose::save;
  TextView title;
  std::filesystem::path folder;
  std::string name;             ///< to suggest, with its ending
  std::vector<FileType> types;  ///< the suggested one first
  std::filesystem::path own;    ///< a file that may be replaced without asking
  Text problem;                 ///< shown in the dialog
  /// If it throws an Error, the dialog stays open and shows it.
  std::function<void(Ui&, const ChosenFile&)> use;
  /// If set, says why a file must not be used at all.
  std::function<std::optional<Text>(const std::filesystem::path&)> refusal;
};

/// `words` as part of a file's name: without the characters that some systems refuse, and short.
std::string file_name_from(std::string_view words);

/// For each file that has been saved for the user, which in a browser starts its download. Returns
/// the notice of that.
Text hand_over(const std::filesystem::path& file);

class FileBrowser {
 public:
  explicit FileBrowser(FileRequest asked);

  /// Returns what the user has chosen.
  std::optional<ChosenFile> show(Ui& ui, Rect window);

  FileRequest request;  ///< with the folder and the name as the user has changed them
  bool cancelled = false;

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  bool opening() const { return request.purpose == FileRequest::Purpose::open; }
  /// The type that this name's ending stands for; the chosen one, if several have it.
  std::optional<std::size_t> type_of(std::string_view name) const;
  void enter(const std::filesystem::path& folder);
  void show_types(Ui& ui, Rect& rest);
  /// True if a file was chosen for good.
  bool show_entries(Ui& ui, Rect rect);
  std::optional<ChosenFile> download_named(std::string_view typed) const;
  std::optional<ChosenFile> accept();

  std::string folder_name_;
  std::vector<Entry> entries_;
  std::size_t type_ = 0;
  bool focus_name_ = true;
};

}  // namespace looplab
