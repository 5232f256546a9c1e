#include "app/tools/recovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>
#include <vector>

#include "app/platform/browser.hpp"
#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/os/file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

constexpr int most_slots = 32;

// The copy is an ordinary file of its kind, with its own file in comments on the first two lines.
constexpr std::string_view path_lead = "// Unsaved changes to ";
constexpr std::string_view fingerprint_lead = "// whose fingerprint was ";

/// Takes the first line off `source` if it starts with `lead`, and returns the rest of that line.
std::optional<std::string> take_comment(SourceText& source, std::string_view lead) {
  if (!source.text.starts_with(lead)) return std::nullopt;
  const std::string line = source.text.substr(0, source.text.find('\n'));
  source.text.erase(0, line.size() + 1);
  ++source.first_line;
  return line.substr(lead.size());
}

/// Those with work in them first, and of those the newest.
std::vector<fs::path> in_order_of_choice(const Recovery::Slots& slots) {
  std::vector<std::tuple<fs::file_time_type, int, fs::path>> dated;
  for (int slot = 1; slot <= most_slots; ++slot) {
    const std::string stem = slots.name.empty() ? std::to_string(slot)
                             : slot == 1        ? slots.name
                                                : fmt::format("{}-{}", slots.name, slot);
    const fs::path path = slots.folder / (stem + std::string(slots.ending));
    std::error_code absent;  // which gives the earliest time there is
    dated.emplace_back(fs::last_write_time(path, absent), -slot, path);
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> paths;
  paths.reserve(dated.size());
  for (auto& each : dated) paths.push_back(std::get<fs::path>(std::move(each)));
  return paths;
}

Text no_copy_because(std::string_view failure) {
  if (browser() == nullptr)
    return Text("Unsaved work would not survive a crash: {}", verbatim(failure));
  return Text(TextView(
      "This browser's storage is full or turned off, so save your work before you leave."));
}

}  // namespace

Recovery::Recovery(const Slots& slots) {
  if (slots.folder.empty()) return;
  try {
    make_folder(slots.folder);
    for (const fs::path& path : in_order_of_choice(slots)) {
      if (path_.empty()) claim(path);
    }
    if (path_.empty()) unusable_ = fmt::format("{} other windows are open", most_slots);
  } catch (const Error& failure) {
    unusable_ = failure.what();
  }
}

void Recovery::claim(const fs::path& path) {
  OutputFile lock = OutputFile::extend(fs::path(path).replace_extension(".lock"));
  if (!lock.try_lock()) {
    met_another_window_ = true;
    return;
  }
  lock_.emplace(std::move(lock));
  path_ = path;
  std::error_code unknown;
  found_work_ = fs::exists(path, unknown);
}

Recovery::Work Recovery::read() const {
  Work work{{path_.string(), read_bytes(path_)}};
  if (const auto quoted = take_comment(work.source, path_lead))
    work.file.path = Json::parse({path_.string(), *quoted}).string();
  if (const auto digits = take_comment(work.source, fingerprint_lead))
    std::from_chars(digits->data(), digits->data() + digits->size(), work.file.fingerprint);
  return work;
}

void Recovery::set_aside(std::string_view why) {
  const std::scoped_lock lock(mutex_);
  fs::path kept = unused_stem(path_.parent_path()) += path_.extension();
  if (const std::error_code stuck = os::move_file(path_, kept)) {
    unusable_ = fmt::format("cannot set {} aside: {}", path_.string(), stuck.message());
    kept = std::exchange(path_, {});
  }
  if (browser() != nullptr) {
    browser()->download(kept);
    kept = kept.filename();
  }
  problem_ =
      Text("Unsaved work cannot be recovered, and is kept as {}. {}", kept.string(), verbatim(why));
}

void Recovery::keep(std::function<std::string()> text, const OwnFile& file) {
  if (text && !file.path.empty()) {
    text = [body = std::move(text), file] {
      return fmt::format("{}{}\n{}{}\n{}", path_lead, json_string(file.path.string()),
                         fingerprint_lead, file.fingerprint, body());
    };
  }
  const std::scoped_lock lock(mutex_);
  text_ = std::move(text);
  ++asked_;
  if (!thread_.joinable())
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  changed_.notify_all();
}

bool Recovery::is_safe() {
  std::unique_lock lock(mutex_);
  if (failing_) ++asked_;
  changed_.notify_all();
  changed_.wait(lock, [this] { return done_ == asked_; });
  return !failing_;
}

bool Recovery::is_up_to_date() {
  const std::scoped_lock lock(mutex_);
  return done_ == asked_ && !failing_;
}

std::optional<Text> Recovery::take_problem() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(problem_, {});
}

void Recovery::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  // After a request to stop, this still returns true while a text is waiting.
  while (changed_.wait(lock, stop, [this] { return done_ != asked_; })) {
    const auto [request, text, path] = std::tuple(asked_, text_, path_);
    std::string failure = unusable_;
    lock.unlock();
    bool written = false;
    try {
      if (!text) {
        std::ignore = os::remove_file(path);
      } else if (!path.empty()) {
        make_folder(path.parent_path());
        write_atomically(path, text());
        written = true;
      }
    } catch (const std::exception& problem) {
      failure = problem.what();
    }
    lock.lock();
    const bool fails = text && !written;
    if (fails && !failing_ && !failure.empty()) problem_ = no_copy_because(failure);
    failing_ = fails;
    done_ = request;
    changed_.notify_all();
  }
}

}  // namespace looplab
