#include "app/ui/shell/exporter.hpp"

#include "app/platform/png.hpp"
#include "engine/recording/recording.hpp"

namespace looplab {

void Exporter::save(std::string_view ending, std::function<void(OutputFile&)> write) {
  // Each waits for the one before, so that they cannot choose the same name.
  auto before = saves_.empty() ? decltype(saves_)::value_type() : saves_.back();
  saves_.emplace_back(
      std::async(std::launch::async,
                 [ending, write = std::move(write), folder = folder_, before = std::move(before)] {
                   if (before.valid()) before.wait();
                   std::filesystem::path path = unused_stem(folder).concat(ending);
                   std::optional<OutputFile> file = OutputFile::create_new(path);
                   if (!file) throw Error(ErrorCode::bad_path, path.string() + " already exists");
                   write(*file);
                   return path;
                 }));
}

void Exporter::save_screenshot(Image image) {
  save(".png", [image = std::move(image)](OutputFile& file) { write_png(image, file); });
}

void Exporter::save_recording(std::future<RecordingSoFar> recording) {
  save(recording_ending, [run = recording.share()](OutputFile& file) { run.get().copy_to(file); });
}

void Exporter::save_recording(std::future<std::string> contents) {
  save(recording_ending, [text = contents.share()](OutputFile& file) { file.append(text.get()); });
}

void Exporter::report(Ui& ui) {
  if (const auto result = writer_.take_export()) {
    if (result->problem.empty()) {
      ui.notify(Text("Exported {} and {} more files beside it", result->files.front().string(),
                     result->files.size() - 1));
    } else {
      ui.warn(Text("Nothing was exported: {}", result->problem));
    }
  }
  if (saves_.empty() || saves_.front().wait_for(Duration()) != std::future_status::ready) return;
  try {
    ui.notify(Text("Saved {}", saves_.front().get().string()));
  } catch (const std::exception& problem) {
    ui.warn(Text("Nothing was saved: {}", verbatim(problem.what())));
  }
  saves_.erase(saves_.begin());
}

}  // namespace looplab
