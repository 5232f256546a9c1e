// Saves tables, plots, screenshots and recordings for the user: where a dialog has asked, or at
// once under a new name. Main thread only.
#pragma once

#include <future>

#include "app/tools/preferences.hpp"
#include "app/ui/dialogs/dialogs.hpp"
#include "app/ui/shell/window_options.hpp"
#include "app/ui/world/history.hpp"
#include "engine/figure/drawing.hpp"
#include "engine/metrics/measurement_writer.hpp"
#include "engine/recording/recording_writer.hpp"

namespace looplab {

class Exporter {
 public:
  Exporter(MeasurementWriter& writer, Dialogs& dialogs, PreferencesFile& preferences,
           const WindowOptions& options);

  // These ask where, and remember the folder.
  /// The short table of `history`, or the full set.
  void ask_to_export(const History& history);
  /// `on_table` is called if its numbers are saved.
  void ask_to_save(const Catalogue& catalogue, Figure figure, std::function<void()> on_table);

  /// Whether a figure waits for `save_png`.
  bool has_png() const { return png_.has_value(); }
  /// Between two frames.
  void save_png(Gui& gui);

  // These go to the export folder, off the main thread.
  void export_csv() { writer_.export_history(folder_); }
  void save_screenshot(Image image);
  void save_recording(std::future<RecordingSoFar> recording);

  /// Tells the user where each file went, or why it did not.
  void report(Ui& ui);

 private:
  void remember_folder_of(const ChosenFile& file);
  void save(std::string_view ending, std::function<void(OutputFile&)> write);

  MeasurementWriter& writer_;
  Dialogs& dialogs_;
  PreferencesFile& preferences_;
  std::filesystem::path folder_;
  std::filesystem::path dialog_folder_;
  std::optional<std::pair<Drawing, std::filesystem::path>> png_;
  std::vector<std::shared_future<std::filesystem::path>> saves_;
};

}  // namespace looplab
