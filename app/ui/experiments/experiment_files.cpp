#include "app/ui/experiments/experiment_files.hpp"

#include "app/tools/scene_on_disk.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/experiment_writer.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

/// Whether it holds an experiment with comments, ranges or a layout that saving would lose.
bool is_typed_experiment(const fs::path& path) {
  std::string text;
  try {
    text = read_text_file(path);
    return experiment_text(load_experiment(path.string()), path.parent_path()) != text;
  } catch (const Error&) {
    return text.find(experiment_format) != std::string::npos;
  }
}

}  // namespace

void ExperimentFiles::start(const Experiment& experiment, const fs::path& path) {
  path_ = path;
  if (!path.empty()) folder_ = path.parent_path();
  saved_text_ = experiment_text(experiment, {});
}

bool ExperimentFiles::has_changes(const Experiment& experiment) const {
  return experiment_text(experiment, {}) != saved_text_;
}

void ExperimentFiles::ask_to_open(std::function<void(const fs::path&)> open) {
  dialogs_.choose_file(
      {.purpose = FileRequest::Purpose::open,
       .title = "Open an experiment",
       .folder = folder_,
       .types = {{.ending = ".json"}},
       .use = [open = std::move(open)](Ui&, const ChosenFile& file) { open(file.path); }});
}

void ExperimentFiles::ask_to_save(const Experiment& experiment, std::function<void()> then) {
  dialogs_.choose_file(
      {.title = "Save the experiment",
       .folder = folder_,
       .name =
           !path_.empty() ? path_.filename().string() : file_name_from(experiment.name) + ".json",
       .types = {{.ending = ".json"}},
       .own = path_,
       .use = [this, experiment, then = std::move(then)](Ui& ui, const ChosenFile& file) {
         save(ui, experiment, file.path);
         then();
       }});
}

void ExperimentFiles::save(Ui& ui, const Experiment& experiment, const fs::path& path) {
  const std::string text = experiment_text(experiment, path.parent_path());
  const std::string original = is_typed_experiment(path) ? keep_original(path) : "";
  write_atomically(path, text);
  start(experiment, path);
  ui.notify(original.empty() ? Text("Saved {}", path.string())
                             : Text("Saved {}; the file as it was typed is kept as {}",
                                    path.string(), original));
}

void ExperimentFiles::ask_to_save_then(const Experiment& experiment,
                                       const std::function<void()>& go_on) {
  if (!has_changes(experiment)) {
    go_on();
    return;
  }
  dialogs_.ask(
      {"Save the experiment?",
       Text("{} has changes that are not saved.", in_quotes(experiment.name)),
       {{"Save", SDLK_RETURN, [this, experiment, go_on](Ui&) { ask_to_save(experiment, go_on); }},
        {"Discard", SDLK_d, [go_on](Ui&) { go_on(); }},
        {"Cancel", SDLK_ESCAPE, {}}}});
}

}  // namespace looplab
