// A copy of unsaved work that outlives a crash. Each window locks a slot of its own in one folder,
// so a copy whose lock is free was left by a window that is gone. Main thread only.
#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/platform/text.hpp"
#include "engine/core/output_file.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

class Recovery {
 public:
  struct Work {
    std::shared_ptr<const Scene> scene;
    std::filesystem::path origin;          ///< empty if it was never saved
    std::uint64_t origin_fingerprint = 0;  ///< of that file, when it was last read or saved
  };

  /// With an empty `folder` it does nothing. It takes over a slot with work in it, if there is one.
  explicit Recovery(const std::filesystem::path& folder);

  /// What was in the slot. It stays there until `keep` is called.
  std::optional<Work> take_found() { return std::exchange(found_, {}); }
  /// Call it in every frame, with no scene if all is saved. It writes on another thread.
  void keep(const Work& work, const Settings& settings);
  /// The same, and waits until it is done.
  void finish(const Work& work, const Settings& settings);
  /// Why there is no copy, once.
  std::optional<Text> take_problem() { return std::exchange(problem_, {}); }

 private:
  void claim(const std::filesystem::path& folder, int slot, bool with_work);

  std::optional<OutputFile> lock_;
  std::filesystem::path path_;
  std::optional<Work> found_;
  std::optional<std::shared_ptr<const Scene>> kept_;
  std::optional<Text> problem_;
  std::string unusable_;
  std::future<void> writing_;
};

}  // namespace looplab
