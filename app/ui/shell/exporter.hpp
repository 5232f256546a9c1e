// Saves CSV files, screenshots and recordings for the user, off the main thread, under new names.
#pragma once

#include <future>

#include "app/platform/window.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/metrics/measurement_writer.hpp"
#include "engine/recording/recording_writer.hpp"

namespace looplab {

class Exporter {
 public:
  Exporter(MeasurementWriter& writer, std::filesystem::path folder)
      : writer_(writer), folder_(std::move(folder)) {}

  void export_csv() { writer_.export_history(folder_); }
  void save_screenshot(Image image);
  void save_recording(std::future<RecordingSoFar> recording);
  void save_recording(std::future<std::string> contents);

  /// Tells the user where each file went, or why it did not.
  void report(Ui& ui);

 private:
  void save(std::string_view ending, std::function<void(OutputFile&)> write);

  MeasurementWriter& writer_;
  std::filesystem::path folder_;
  std::vector<std::shared_future<std::filesystem::path>> saves_;
};

}  // namespace looplab
