#include "app/ui/experiments/experiment_files.hpp"

#include "engine/capture/load.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

/// Enough to name or write it, but not to run it: its capture is not read.
Experiment outline_of(const Json& document, const fs::path& folder) {
  return read_experiment(document, folder, [](const fs::path& capture, const FrameChoice& choice) {
    return std::make_shared<const CapturedLoad>(CapturedLoad{.path = capture, .choice = choice});
  });
}

}  // namespace

ExperimentFiles::ExperimentFiles(Dialogs& window_dialogs, Background& background, fs::path folder,
                                 const fs::path& recovery_folder)
    : Document({"Save the experiment", "Save the experiment?"}, window_dialogs,
               {recovery_folder, "experiment"}),
      background_(background),
      folder_(std::move(folder)) {}

void ExperimentFiles::begin(const Experiment& experiment) {
  make_way();
  edit(experiment);
  start({});
  mark_saved();
}

void ExperimentFiles::edit(const Experiment& experiment) {
  experiment_ = experiment;
  text_ = experiment_text(experiment, {});
  note_change();
}

// Opening

void ExperimentFiles::ask_to_open() {
  dialogs.choose_file({.purpose = FileRequest::Purpose::open,
                       .title = "Open an experiment",
                       .folder = folder_,
                       .types = {{.ending = ".json"}},
                       .use = [this](Ui&, const ChosenFile& file) { open(file.path); }});
}

void ExperimentFiles::open(const fs::path& file) {
  const fs::path whole = os::full_path(file);
  const SourceText source{whole.string(), read_text_file(whole)};
  outline_of(Json::parse(source), whole.parent_path());  // most mistakes show at once
  ask_to_save_then([this, whole, source, asked = unsaved()] {
    std::error_code unknown;
    // If the question has just saved to that very file, it is open already.
    if (asked && !unsaved() && fs::equivalent(whole, path(), unknown)) return;
    read(source, {whole, fingerprint_of(source.text)}, false);
  });
}

void ExperimentFiles::offer(const Recovery::Work& work) {
  ask_to_recover(Text("Looplab ended with unsaved changes to the experiment {}.",
                      in_quotes(outline_of(Json::parse(work.source), {}).name)),
                 "Recover", [this, work](Ui&) {
                   settled();
                   read(work.source, work.file, true);
                   just_recovered_ = true;
                 });
}

void ExperimentFiles::read(SourceText source, OwnFile file, bool is_copy) {
  make_way();
  const fs::path folder = is_copy ? fs::path() : file.path.parent_path();
  reading_ = background_.start(
      Background::Start::now, [source = std::move(source), folder](const std::stop_token& stop) {
        const auto go_on = [&](double) { return !stop.stop_requested(); };
        return read_experiment(Json::parse(source), folder,
                               [&](const fs::path& capture, const FrameChoice& choice) {
                                 return load_from(read_capture(capture, {choice, go_on}));
                               });
      });
  file_being_read_ = std::move(file);
  reads_copy_ = is_copy;
}

void ExperimentFiles::cancel_reading() {
  if (reads_copy_) offer_again();
  reading_ = {};
}

void ExperimentFiles::make_way() {
  if (is_reading() && reads_copy_) recovery->set_aside("it was not read before another was opened");
  reading_ = {};
}

std::optional<Experiment> ExperimentFiles::take_read() {
  // A dialog may be about the experiment that this one replaces.
  if (!reading_.ready() || dialogs.any_open()) return std::nullopt;
  try {
    edit(reading_.take());
  } catch (const Error& problem) {
    if (reads_copy_) recovery->set_aside(printable(problem.what()));
    dialogs.tell("This file cannot be opened", verbatim(printable(problem.what())));
    return std::nullopt;
  }
  start(file_being_read_);
  mark_saved();
  if (reads_copy_) saved_text_.clear();
  return experiment_;
}

// Saving

Text ExperimentFiles::what_is_unsaved() const {
  return Text("{} has changes that are not saved.", in_quotes(experiment_.name));
}

fs::path ExperimentFiles::suggested_path() const {
  return path().empty() ? folder_ / (file_name_from(experiment_.name) + ".json") : path();
}

Document::Writer ExperimentFiles::writer() const {
  return [experiment = experiment_](const fs::path& folder) {
    return experiment_text(experiment, folder);
  };
}

std::string ExperimentFiles::keep_original(const fs::path& target) const {
  return keep_typed_original(target, experiment_format, [&](const Json& document) {
    return experiment_text(outline_of(document, target.parent_path()), target.parent_path());
  });
}

void ExperimentFiles::mark_saved() {
  saved_text_ = text_;
  if (!path().empty()) folder_ = path().parent_path();
}

}  // namespace looplab
