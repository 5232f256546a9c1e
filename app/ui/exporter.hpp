// Saves CSV files and screenshots for the user, off the main thread, under names that are new.
#pragma once

#include <future>

#include "app/platform/window.hpp"
#include "app/ui/ui.hpp"
#include "engine/metrics/measurement_writer.hpp"

namespace looplab {

class Exporter {
 public:
  Exporter(MeasurementWriter& writer, std::filesystem::path folder)
      : writer_(writer), folder_(std::move(folder)) {}

  void export_csv() { writer_.export_history(folder_); }
  void save_screenshot(Image image);

  /// Tells the user where each file went, or why it did not.
  void report(Ui& ui);

  const std::filesystem::path& folder() const { return folder_; }

 private:
  MeasurementWriter& writer_;
  std::filesystem::path folder_;
  std::future<std::filesystem::path> screenshot_;
};

}  // namespace looplab
