// Writes measurements to files as the run goes, on a thread of its own. It can also keep them in
// scratch files, so that all of a long run can be exported without being held in memory.
// Call it from the main thread.
#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include "engine/core/error.hpp"
#include "engine/core/output_file.hpp"
#include "engine/metrics/file_format.hpp"
#include "engine/sync/batch_worker.hpp"
#include "engine/sync/reliable_queue.hpp"

namespace looplab {

struct ExportResult {
  std::vector<std::filesystem::path> files;
  std::string problem;  ///< empty on success
};

class MeasurementWriter final : public Observer {
 public:
  enum class History { discard, keep };

  /// Opens every file before it writes to any. Throws `bad_path`.
  MeasurementWriter(const std::vector<OutputRequest>& requests, History history);

  void on_row(const Row& row) override;
  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override;
  void on_escape(const Escape& escape) override;
  void on_span(const Span& span) override;

  /// Copies the history so far to new files in `folder`. The result comes from `take_export`.
  void export_history(const std::filesystem::path& folder);
  /// Likewise, to `stem` with each kind's ending. Files of those names are replaced, once all the
  /// new ones are whole.
  void export_history_as(const std::filesystem::path& stem);
  std::optional<ExportResult> take_export();

  /// Throws `write_failed` if a requested file could not be written.
  void check();
  /// Completes the files, then does `check`.
  void finish();

 private:
  struct Output {
    const FileKind* kind;
    std::unique_ptr<FileFormat> format;
    OutputFile file;
    bool is_history;
    bool failed = false;
  };
  struct Frame {
    FrameSample sample;
    Settings settings;
  };
  struct Export {
    std::filesystem::path folder;
    std::filesystem::path stem;  ///< empty for an unused one
  };
  struct Finish {};
  using Item = std::variant<Row, Frame, StepSample, Escape, Span, Export, Finish>;

  // These run on the writer thread.
  void work(std::span<const Item> items);
  void write_out();
  ExportResult copy_history(const Export& request);

  std::vector<Output> outputs_;
  bool needs_spans_ = false;
  std::string history_problem_;
  ReliableQueue<Error> failures_;
  ReliableQueue<ExportResult> exports_;
  BatchWorker<Item> worker_;  // last, so that it stops before the rest is destroyed
};

}  // namespace looplab
