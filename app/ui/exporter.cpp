#include "app/ui/exporter.hpp"

#include "app/platform/png.hpp"

namespace looplab {

void Exporter::save_screenshot(Image image) {
  // Each waits for the one before, so that they cannot choose the same name.
  screenshot_ = std::async(std::launch::async, [image = std::move(image), folder = folder_,
                                                before = std::move(screenshot_)] {
    if (before.valid()) before.wait();
    const std::filesystem::path path = unused_stem(folder).string() + ".png";
    std::optional<OutputFile> file = OutputFile::create_new(path);
    if (!file) throw Error(ErrorCode::bad_path, path.string() + " already exists");
    write_png(image, *file);
    return path;
  });
}

void Exporter::report(Ui& ui) {
  if (const auto result = writer_.take_export()) {
    if (result->problem.empty()) {
      ui.tell(fmt::format("Exported {} and {} more files beside it", result->files.front().string(),
                          result->files.size() - 1));
    } else {
      ui.warn("Nothing was exported: " + result->problem);
    }
  }
  if (screenshot_.valid() && screenshot_.wait_for(Duration()) == std::future_status::ready) {
    try {
      ui.tell("Saved " + screenshot_.get().string());
    } catch (const std::exception& problem) {
      ui.warn(fmt::format("No screenshot was saved: {}", problem.what()));
    }
  }
}

}  // namespace looplab
