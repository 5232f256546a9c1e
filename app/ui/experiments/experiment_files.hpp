// The user's own experiment as a document. It is read in the background, as a capture that it names
// can take long. Main thread only.
#pragma once

#include "app/tools/background.hpp"
#include "app/ui/dialogs/document.hpp"
#include "engine/experiment/experiment.hpp"

namespace looplab {

class ExperimentFiles final : public Document {
 public:
  /// Dialogs start in `folder`, until an experiment has a file.
  ExperimentFiles(Dialogs& window_dialogs, Background& background, std::filesystem::path folder,
                  const std::filesystem::path& recovery_folder);

  /// One with no file is now the user's own.
  void begin(const Experiment& experiment);
  void edit(const Experiment& experiment);

  void ask_to_open();
  /// It asks first if changes would be lost.
  void open(const std::filesystem::path& file);
  bool is_reading() const { return reading_.running(); }
  /// Whether the user has just chosen to recover one.
  bool take_recovered() { return std::exchange(just_recovered_, false); }
  void cancel_reading();
  /// In every frame. The experiment that has just been read, which is now the user's own.
  std::optional<Experiment> take_read();

 private:
  bool unsaved() const override { return text_ != saved_text_; }
  Text what_is_unsaved() const override;
  std::filesystem::path suggested_path() const override;
  Writer writer() const override;
  void mark_saved() override;
  void offer(const Recovery::Work& work) override;
  std::string keep_original(const std::filesystem::path& target) const override;

  /// Gives up any reading, for another experiment.
  void make_way();
  void read(SourceText source, OwnFile file, bool is_copy);

  Background& background_;
  std::filesystem::path folder_;
  Experiment experiment_;
  // Both are empty until the user has an experiment.
  std::string text_;
  std::string saved_text_;

  Job<Experiment> reading_;
  OwnFile file_being_read_;
  bool reads_copy_ = false;
  bool just_recovered_ = false;
};

}  // namespace looplab
