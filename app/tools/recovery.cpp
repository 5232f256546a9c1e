#include "app/tools/recovery.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

// The copy is an ordinary scene file, with its origin in comments on the first two lines.
constexpr std::string_view origin_lead = "// Unsaved changes to ";
constexpr std::string_view fingerprint_lead = "// whose fingerprint was ";

Recovery::Work read_work(const fs::path& path) {
  const std::string text = read_text_file(path);
  Recovery::Work work{checked(read_scene(Json::parse({path.string(), text})))};
  if (text.starts_with(origin_lead)) {
    work.origin = Json::parse({path.string(), text.substr(origin_lead.size(),
                                                          text.find('\n') - origin_lead.size())})
                      .string();
  }
  if (std::string_view rest = std::string_view(text).substr(text.find('\n') + 1);
      rest.starts_with(fingerprint_lead)) {
    rest.remove_prefix(fingerprint_lead.size());
    std::from_chars(rest.data(), rest.data() + rest.size(), work.origin_fingerprint);
  }
  return work;
}

}  // namespace

Recovery::Recovery(const fs::path& folder) {
  constexpr int slots = 32;
  if (folder.empty()) return;
  try {
    std::error_code reported_below;
    fs::create_directories(folder, reported_below);
    for (const bool with_work : {true, false}) {
      for (int slot = 1; slot <= slots && path_.empty(); ++slot) claim(folder, slot, with_work);
    }
  } catch (const Error& failure) {
    unusable_ = failure.what();
  }
}

void Recovery::claim(const fs::path& folder, int slot, bool with_work) {
  const fs::path path = folder / fmt::format("{}.json", slot);
  std::error_code ignored;
  if (fs::exists(path, ignored) != with_work) return;
  OutputFile lock = OutputFile::extend(folder / fmt::format("{}.lock", slot));
  if (!lock.try_lock()) return;
  lock_.emplace(std::move(lock));
  path_ = path;
  try {
    if (with_work) found_ = read_work(path);
  } catch (const Error& failure) {
    const fs::path kept = unused_stem(folder).concat(".json");
    fs::rename(path, kept, ignored);
    problem_ = Text("Unsaved work cannot be recovered, and is kept as {}. {}", kept.string(),
                    verbatim(failure.what()));
  }
}

void Recovery::keep(const Work& work, const Settings& settings) {
  try {
    if (writing_.valid()) {
      if (writing_.wait_for(Duration()) != std::future_status::ready) return;
      writing_.get();
    }
    if (std::exchange(kept_, work.scene) == work.scene) return;
    if (work.scene && !unusable_.empty())
      throw Error(ErrorCode::bad_path, std::exchange(unusable_, {}));
  } catch (const Error& failure) {
    problem_ = Text("Unsaved work would not survive a crash: {}", verbatim(failure.what()));
  }
  if (path_.empty()) return;
  writing_ = std::async(std::launch::async, [work, settings, path = path_] {
    if (std::error_code gone; !work.scene) {
      fs::remove(path, gone);
      return;
    }
    write_atomically(path,
                     fmt::format("{}{}\n{}{}\n{}", origin_lead, json_string(work.origin.string()),
                                 fingerprint_lead, work.origin_fingerprint,
                                 scene_text(with_settings(*work.scene, settings))));
  });
}

void Recovery::finish(const Work& work, const Settings& settings) {
  if (writing_.valid()) writing_.wait();
  keep(work, settings);
  if (writing_.valid()) writing_.wait();
}

}  // namespace looplab
