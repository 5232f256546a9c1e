// A copy of unsaved work that outlives a crash. Each window locks a slot of its own, so a copy
// whose lock is free was left by a window that is gone. A thread of its own writes the copy, so
// that it reaches the disk even if the next frame never ends. Call it from the main thread only.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "engine/core/assets.hpp"
#include "engine/core/output_file.hpp"
#include "engine/core/text.hpp"

namespace looplab {

/// The file that a document was last read from or saved to.
struct OwnFile {
  std::filesystem::path path;     ///< empty if there is none
  std::uint64_t fingerprint = 0;  ///< of its text at that time
};

class Recovery {
 public:
  /// NAME.json, NAME-2.json and so on in `folder`; with no name, 1.json and so on.
  struct Slots {
    std::filesystem::path folder;  ///< empty to keep nothing
    std::string name;
    std::string_view ending = ".json";
  };
  struct Work {
    SourceText source;
    OwnFile file;
  };

  /// It takes the newest free slot with work in it, if there is one.
  explicit Recovery(const Slots& slots);

  /// Whether the slot had work in it. That stays there until it is replaced.
  bool found_work() const { return found_work_; }
  /// Whether another window has one of the slots.
  bool met_another_window() const { return met_another_window_; }
  /// Throws `bad_file`.
  Work read() const;
  /// Gives the copy another name, as it cannot be used.
  void set_aside(std::string_view why);

  /// `text` is called on the other thread. With none, the copy is removed. A text that is still
  /// waiting is dropped for this one, and the last is written before the destructor returns.
  void keep(std::function<std::string()> text, const OwnFile& file = {});
  /// Waits, and tries again after a failure. True if the disk has what was last kept.
  bool is_safe();
  /// Likewise, without waiting.
  bool is_up_to_date();
  /// Why there is no copy, once.
  std::optional<Text> take_problem();

 private:
  void claim(const std::filesystem::path& path);
  void run(const std::stop_token& stop);

  std::optional<OutputFile> lock_;
  bool found_work_ = false;
  bool met_another_window_ = false;

  std::mutex mutex_;  ///< guards the rest
  std::condition_variable_any changed_;
  std::filesystem::path path_;  ///< empty with no slot
  std::string unusable_;        ///< why there is no slot, unless none was wanted
  std::function<std::string()> text_;
  std::int64_t asked_ = 0;  ///< counts the requests to write `text_`
  std::int64_t done_ = 0;
  bool failing_ = false;
  std::optional<Text> problem_;

  std::jthread thread_;  ///< last, so that it ends before the members that it uses
};

}  // namespace looplab
