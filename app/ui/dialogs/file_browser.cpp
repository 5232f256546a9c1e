#include "app/ui/dialogs/file_browser.hpp"

#include <algorithm>
#include <utility>

#include "app/platform/browser.hpp"
#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/utf8.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/path.hpp"
#include "engine/os/user.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

bool list_row(Ui& ui, Stack& stack, TextView label, bool chosen) {
  const Rect line = stack.row(ui.px(26), ui.px(1));
  if (!ImGui::IsRectVisible(line.min, line.max)) return false;
  const Hit hit = ui.hit("file", label.english(), line);
  if (chosen || hit.hovered) ui.rounded(line, chosen ? palette::hovered : palette::control);
  Text shown(label);
  shown.make_printable();
  ui.text(line.inset(ui.gap(), 0), shown);

  return hit.clicked;
}

}  // namespace

std::string file_name_from(std::string_view words) {
  constexpr std::size_t most_bytes = 100;
  constexpr std::string_view refused = R"(/\:*?"<>|)";
  std::string name;
  for (const char byte : printable(cut_to(words, most_bytes))) {
    if (name.empty() && (byte == '.' || byte == ' ')) continue;
    name += refused.find(byte) == std::string_view::npos ? byte : '-';
  }
  return name;
}

Text hand_over(const fs::path& file) {
  if (browser() == nullptr) return Text("Saved {}", file.string());
  browser()->download(file);
  return Text("Sent {} to your downloads", file.string());
}

FileBrowser::FileBrowser(FileRequest asked) : request(std::move(asked)) {
  if (browser() != nullptr) return;
  const Text problem = request.problem;
  enter(request.folder);
  if (!problem.english().empty()) request.problem = problem;
}

std::optional<std::size_t> FileBrowser::type_of(std::string_view name) const {
  for (std::size_t i = 0; i < request.types.size(); ++i) {
    const std::size_t type = (type_ + i) % request.types.size();
    if (tidy(name).ends_with(request.types[type].ending)) return type;
  }
  return std::nullopt;
}

void FileBrowser::enter(const fs::path& folder) {
  constexpr std::size_t most_entries = 5000;
  std::error_code failure;
  request.folder = os::real_path(folder);
  if (request.folder.empty()) request.folder = "/";
  folder_name_ = printable(request.folder.string());
  entries_.clear();
  for (fs::directory_iterator at(request.folder, failure);
       !failure && at != fs::directory_iterator() && entries_.size() < most_entries;
       at.increment(failure)) {
    const std::string name = at->path().filename().string();
    std::error_code unknown;
    const bool is_folder = at->is_directory(unknown);
    if ((is_folder || type_of(name)) && !os::is_hidden(at->path()))
      entries_.push_back({!is_folder, is_folder ? name + '/' : name});
  }
  std::ranges::sort(entries_);
  // No folder holds the other drives, such as a USB stick, so each drive's top lists them.
  if (os::real_path(request.folder / "..") == request.folder) {
    auto place = entries_.begin();
    for (const fs::path& drive : os::drives()) {
      if (drive != request.folder) place = entries_.insert(place, {false, drive.string()}) + 1;
    }
  }
  request.problem = failure ? Text("This folder cannot be read: {}", failure.message()) : Text();
}

void FileBrowser::show_types(Ui& ui, Rect& rest) {
  std::vector<TextView> labels;
  labels.reserve(request.types.size());
  for (const FileType& type : request.types) labels.push_back(type.label);
  if (const auto clicked =
          segments(ui, rest.cut_top(ui.px(30), ui.px(6)), "file type", labels, type_)) {
    if (type_of(request.name)) {
      request.name.resize(request.name.rfind('.'));
      request.name += request.types[*clicked].ending;
    }
    type_ = *clicked;
  }
  const TextView note = request.types[type_].note;
  const float height = ui.paragraph_height(rest.width(), note, TextStyle::small);
  ui.paragraph(rest.cut_top(std::max(height, ui.px(32)), ui.gap()), note, TextStyle::small,
               palette::muted);
}

bool FileBrowser::show_entries(Ui& ui, Rect rect) {
  Rect head = rect.cut_top(ui.px(28), ui.tight());
  const Button up{"Up", "Go to the folder that holds this one."};
  if (button(ui, head.cut_left(button_width(ui, up), ui.gap()), up)) enter(request.folder / "..");
  ui.text(head, verbatim(folder_name_), TextStyle::body, palette::muted);

  ui.rounded(rect, palette::window);
  std::optional<Entry> clicked;
  {
    Stack stack(ui, "entries", rect, ui.tight());
    for (const Entry& entry : entries_) {
      if (list_row(ui, stack, verbatim(entry.name), entry.name == request.name)) clicked = entry;
    }
    if (entries_.empty())
      ui.text(stack.row(ui.px(30), 0), "No files of this kind here.", TextStyle::body,
              palette::muted);
  }
  if (!clicked) return false;
  if (clicked->is_file) return std::exchange(request.name, clicked->name) == clicked->name;
  enter(request.folder / clicked->name);
  return false;
}

std::optional<ChosenFile> FileBrowser::download_named(std::string_view typed) const {
  const std::optional<std::size_t> type = type_of(typed);
  const std::string stem = file_name_from(type ? typed.substr(0, typed.rfind('.')) : typed);
  if (stem.empty()) return std::nullopt;
  return ChosenFile{stem + std::string(request.types[type.value_or(type_)].ending),
                    type.value_or(type_)};
}

std::optional<ChosenFile> FileBrowser::accept() {
  focus_name_ = true;
  const std::string name = request.name.substr(0, request.name.find_last_not_of(' ') + 1);
  if (browser() != nullptr) return download_named(name);
  const fs::path home = os::home_folder();
  fs::path path = !home.empty() && name.starts_with("~/") ? os::full_path(name.substr(2), home)
                                                          : os::full_path(name, request.folder);
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) {
    enter(path);
    request.name.clear();
    return std::nullopt;
  }
  const std::optional<std::size_t> type = type_of(name);
  const bool as_typed = type || path == request.own ||
                        (opening() && (path.has_extension() || fs::exists(path, unknown)));
  if (!as_typed) path += request.types[type_].ending;
  return ChosenFile{path, type.value_or(type_)};
}

std::optional<ChosenFile> FileBrowser::show(Ui& ui, Rect window) {
  const bool has_folders = browser() == nullptr;
  const bool has_types = !opening() && request.types.size() > 1;
  const float least_height =
      (has_types ? 192.0F : 112.0F) + (request.problem.english().empty() ? 0.0F : 48.0F);
  const Dialog dialog(ui, "files", window, {600, has_folders ? 500 : least_height});
  Rect rest = dialog.rest.inset(ui.pad(), 0);
  ui.text(rest.cut_top(ui.px(44)), request.title, TextStyle::title);
  rest.cut_bottom(ui.gap());
  if (has_types) show_types(ui, rest);

  Rect foot = rest.cut_bottom(ui.px(30), ui.gap());
  const Text& problem = request.problem;
  if (!problem.english().empty()) {
    const float height = ui.paragraph_height(rest.width(), problem, TextStyle::small);
    ui.paragraph(rest.cut_bottom(std::min(height, ui.px(120)), ui.gap()), problem, TextStyle::small,
                 palette::warning);
  }
  ui.landmarks.state("file problem", problem.english());
  ui.landmarks.state("folder", folder_name_);
  bool done = has_folders && show_entries(ui, rest);

  const Button cancel{"Cancel", "Leave things as they are.", Icon::none, "Esc"};
  cancelled = button(ui, foot.cut_right(ui.px(96), ui.px(6)), cancel) || ui.escape_pressed();
  const Button confirm{translated(opening()     ? "Open"
                                  : has_folders ? "Save"
                                                : "Download"),
                       "Use the file of this name.",
                       Icon::none,
                       "Enter",
                       true,
                       !request.name.empty()};
  done = button(ui, foot.cut_right(std::max(button_width(ui, confirm), ui.px(80)), ui.gap()),
                confirm) ||
         done;
  ui.flow(foot, "File", TextStyle::body, palette::text);
  done = text_field(ui, foot, "file name", request.name, std::exchange(focus_name_, false)) || done;
  done = done || ui.dialog_key(SDLK_RETURN) || ui.dialog_key(SDLK_KP_ENTER);
  return done && !request.name.empty() ? accept() : std::nullopt;
}

}  // namespace looplab
