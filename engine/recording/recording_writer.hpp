// Writes a recording as the run goes, on a thread of its own. It can also keep it in a scratch
// file, so that the run so far can be saved or replayed at any time. Call it from the main thread.
#pragma once

#include <future>

#include "engine/core/error.hpp"
#include "engine/core/output_file.hpp"
#include "engine/recording/recording.hpp"
#include "engine/sync/batch_worker.hpp"
#include "engine/sync/reliable_queue.hpp"

namespace looplab {

/// A complete recording that stays on disk, so that a long run costs no memory to save. Any thread
/// may use it, while the run goes on or after it.
struct RecordingSoFar {
  /// Fills an empty file. Throws `write_failed`, and then leaves it empty.
  void copy_to(OutputFile& file) const;
  std::string text() const;

  std::shared_ptr<const OutputFile> history;
  std::int64_t bytes = 0;  ///< of `history`
  std::string rest;        ///< what follows them
};

class RecordingWriter {
 public:
  /// `file` is the one that the user asked for, if any.
  RecordingWriter(const Scene& scene, const Settings& settings, std::optional<OutputFile> file,
                  bool keep_history);

  void add(const Recorded& event);

  // The run so far. Each future throws if there is no history.
  std::future<RecordingSoFar> so_far();
  std::future<std::string> contents();

  /// Throws `write_failed` if the file could not be written.
  void check();
  /// Completes the file, then does `check`.
  void finish();

 private:
  using Request = std::function<void()>;
  struct Finish {};
  using Item = std::variant<Recorded, Request, Finish>;

  /// Calls `answer` on the writer thread, after all that was added before.
  template <class Answer>
  std::future<Answer> ask(std::function<Answer()> answer);

  // These run on the writer thread.
  void work(std::span<const Item> items);
  void write_out();
  RecordingSoFar current();

  std::string text_;  ///< not written yet
  RecordingEncoder encoder_;
  std::optional<OutputFile> file_;
  std::shared_ptr<OutputFile> history_;
  std::string backlog_;  ///< of the history, while its disk is full
  std::string history_problem_ = "no history is kept";
  ReliableQueue<Error> failures_;

  std::chrono::steady_clock::time_point last_flush_;
  BatchWorker<Item> worker_;  // last, so that it stops before the rest is destroyed
};

}  // namespace looplab
