// The file of the user's own experiment: opening, saving, and asking before changes are lost.
// Main thread only.
#pragma once

#include "app/ui/dialogs/dialogs.hpp"
#include "engine/experiment/experiment.hpp"

namespace looplab {

class ExperimentFiles {
 public:
  ExperimentFiles(Dialogs& dialogs, std::filesystem::path folder)
      : dialogs_(dialogs), folder_(std::move(folder)) {}

  /// Empty while it has none.
  const std::filesystem::path& path() const { return path_; }
  /// Another experiment is now the user's own, as it is in that file or in none.
  void start(const Experiment& experiment, const std::filesystem::path& path);
  bool has_changes(const Experiment& experiment) const;

  /// `open` may throw an Error, which the dialog shows.
  void ask_to_open(std::function<void(const std::filesystem::path&)> open);
  /// `then` is called once it is saved.
  void ask_to_save(const Experiment& experiment, std::function<void()> then);
  /// Calls `go_on` at once if there are no changes to lose.
  void ask_to_save_then(const Experiment& experiment, const std::function<void()>& go_on);

 private:
  void save(Ui& ui, const Experiment& experiment, const std::filesystem::path& path);

  Dialogs& dialogs_;
  std::filesystem::path folder_;
  std::filesystem::path path_;
  std::string saved_text_;
};

}  // namespace looplab
