#include "app/ui/shell/exporter.hpp"

#include "app/platform/off_screen.hpp"
#include "app/ui/kit/painter.hpp"
#include "app/ui/world/history.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/figure/drawing.hpp"
#include "engine/recording/recording.hpp"

namespace looplab {

Exporter::Exporter(MeasurementWriter& writer, Dialogs& dialogs, PreferencesFile& preferences,
                   const WindowOptions& options)
    : writer_(writer),
      dialogs_(dialogs),
      preferences_(preferences),
      folder_(options.export_folder),
      dialog_folder_(folder_) {
  std::error_code gone;
  if (!options.export_folder_given &&
      std::filesystem::is_directory(preferences.values.export_folder, gone))
    dialog_folder_ = preferences.values.export_folder;
}

void Exporter::remember_folder_of(const ChosenFile& file) {
  preferences_.values.export_folder = dialog_folder_ = file.path.parent_path();
}

void Exporter::ask_to_export(const History& history) {
  const FileType table{
      ".csv",
      "Short table",
      "One file, ready to chart: time, mode, overload, objects, main FPS, "
      "simulator FPS, real-time factor and escapes, since this scene was opened (up to an hour).",
      {}};
  FileType full{".csv",
                "Full set",
                "Five files with every measurement since Looplab started: all settings and "
                "timings, each frame, each escape, the histogram and the motion.",
                {}};
  for (const FileKind& kind : file_kinds()) {
    if (!kind.ending.empty()) full.companions.push_back(kind.ending);
  }
  dialogs_.choose_file({.title = "Export the measurements",
                        .folder = dialog_folder_,
                        .name = local_time("looplab-%Y%m%d-%H%M%S.csv"),
                        .types = {table, full},
                        .use = [this, &history, full](Ui& ui, const ChosenFile& file) {
                          if (file.type == 0) {
                            write_atomically(file.path, short_table(history));
                            hand_over(file.path);
                            ui.notify(Text("Exported {}", file.path.string()));
                          } else {
                            writer_.export_history_as(file.stem(full));
                          }
                          remember_folder_of(file);
                        }});
}

void Exporter::ask_to_save(const Catalogue& catalogue, Figure figure,
                           std::function<void()> on_table) {
  for (Figure::Series& series : figure.series) series.colour = palette::on_paper(series.colour);
  const std::string name = file_name_from(catalogue.translate(figure.title)) + ".svg";
  std::vector<FileType> types{
      {".svg", "SVG", "A drawing that stays sharp at any size, with axes, units and a legend.", {}},
      {".png", "PNG", "A picture of 1600 by 960 pixels, with axes, units and a legend.", {}}};
  if (!figure.table.empty())
    types.push_back(
        {".csv", "CSV", "A table with a row for each step of each trace, whatever the zoom.", {}});
  dialogs_.choose_file(
      {.title = "Save the plot",
       .folder = dialog_folder_,
       .name = name,
       .types = std::move(types),
       .use = [this, figure = std::move(figure), on_table = std::move(on_table)](
                  Ui& ui, const ChosenFile& file) {
         // With some room to spare, as whatever opens an SVG file chooses its own font.
         Drawing drawing =
             lay_out(figure, Medium::file, Drawing::file_size, lettering_of(ui, 1.15F));
         if (file.type == 1) {
           png_.emplace(std::move(drawing), file.path);
         } else {
           write_atomically(file.path, file.type == 0 ? svg_of(drawing) : figure.table);
           ui.notify(hand_over(file.path));
           if (file.type != 0) on_table();
         }
         remember_folder_of(file);
       }});
}

void Exporter::save_png(Gui& gui) {
  const auto png = std::exchange(png_, std::nullopt);
  if (!png) return;
  saves_.emplace_back(
      std::async(std::launch::async, [image = image_of(gui, png->first), path = png->second] {
        write_atomically(path, png_of(image));
        return path;
      }));
}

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
  save(".png", [image = std::move(image)](OutputFile& file) { file.append(png_of(image)); });
}

void Exporter::save_recording(std::future<RecordingSoFar> recording) {
  save(recording_ending, [run = recording.share()](OutputFile& file) { run.get().copy_to(file); });
}

void Exporter::report(Ui& ui) {
  if (const auto result = writer_.take_export()) {
    if (result->problem.empty()) {
      for (const std::filesystem::path& file : result->files) hand_over(file);
      ui.notify(Text("Exported {} and {} more files beside it", result->files.front().string(),
                     result->files.size() - 1));
    } else {
      ui.warn(Text("Nothing was exported: {}", result->problem));
    }
  }
  if (saves_.empty() || saves_.front().wait_for(Duration()) != std::future_status::ready) return;
  try {
    ui.notify(hand_over(saves_.front().get()));
  } catch (const std::exception& problem) {
    ui.warn(Text("Nothing was saved: {}", verbatim(problem.what())));
  }
  saves_.erase(saves_.begin());
}

}  // namespace looplab
