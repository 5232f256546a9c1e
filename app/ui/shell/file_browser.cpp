#include "app/ui/shell/file_browser.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/user.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

bool list_row(Ui& ui, Stack& stack, std::string_view list, TextView label, bool chosen,
              TextView help = {}) {
  const Rect line = stack.row(ui.px(26), ui.px(1));
  if (!ImGui::IsRectVisible(line.min, line.max)) return false;
  const Hit hit = ui.hit(list, label.english(), line);
  if (chosen || hit.hovered) ui.rounded(line, chosen ? palette::hovered : palette::control);
  Text shown(label);
  shown.make_printable();
  ui.text(line.inset(ui.gap(), 0), shown);
  if (!help.empty()) ui.tooltip(line, help);
  return hit.clicked;
}

}  // namespace

FileBrowser::FileBrowser(Purpose purpose, const fs::path& folder, std::string name)
    : purpose_(purpose), name_(std::move(name)) {
  enter(folder);
  if (purpose != Purpose::open) return;
  for (const std::string_view key : built_in_names("scene")) {
    const auto scene = load_scene(std::string(key));
    built_in_.push_back({std::string(key), scene->name, scene->description});
  }
}

void FileBrowser::enter(const fs::path& folder) {
  constexpr std::size_t most_entries = 5000;
  std::error_code failure;
  folder_ = fs::weakly_canonical(fs::absolute(folder, failure), failure);
  if (folder_.empty()) folder_ = "/";
  entries_.clear();
  for (fs::directory_iterator at(folder_, failure);
       !failure && at != fs::directory_iterator() && entries_.size() < most_entries;
       at.increment(failure)) {
    const std::string name = at->path().filename();
    std::error_code unknown;
    const bool is_folder = at->is_directory(unknown);
    if (!name.starts_with('.') && (is_folder || tidy(name).ends_with(".json")))
      entries_.push_back({!is_folder, is_folder ? name + '/' : name});
  }
  std::ranges::sort(entries_);
  problem = failure ? Text("This folder cannot be read: {}", failure.message()) : Text();
}

std::optional<std::string> FileBrowser::show_built_in(Ui& ui, Rect rect) const {
  Stack stack(ui, "built in", rect, 0);
  stack.heading("Built in");
  std::optional<std::string> chosen;
  for (const BuiltIn& scene : built_in_) {
    if (list_row(ui, stack, "built-in", translated(scene.name), false,
                 translated(scene.description)))
      chosen = scene.key;
  }
  return chosen;
}

bool FileBrowser::show_entries(Ui& ui, Rect rect) {
  Rect head = rect.cut_top(ui.px(28), ui.tight());
  const Button up{"Up", "Go to the folder that holds this one."};
  if (button(ui, head.cut_left(button_width(ui, up), ui.gap()), up)) enter(folder_.parent_path());
  ui.text(head, verbatim(printable(folder_.native())), TextStyle::body, palette::muted);

  ui.rounded(rect, palette::window);
  std::optional<Entry> clicked;
  {
    Stack stack(ui, "entries", rect, ui.tight());
    for (const Entry& entry : entries_) {
      if (list_row(ui, stack, "file", verbatim(entry.name), entry.name == name_)) clicked = entry;
    }
    if (entries_.empty())
      ui.text(stack.row(ui.px(30), 0), "No scene files here.", TextStyle::body, palette::muted);
  }
  if (!clicked) return false;
  if (clicked->is_file) return std::exchange(name_, clicked->name) == clicked->name;
  enter(folder_ / clicked->name);
  return false;
}

std::optional<std::string> FileBrowser::accept() {
  focus_name_ = true;
  const fs::path home = os::home_folder();
  fs::path path =
      !home.empty() && name_.starts_with("~/") ? home / name_.substr(2) : folder_ / name_;
  if (std::error_code unknown; fs::is_directory(path, unknown)) {
    enter(path);
    name_.clear();
    return std::nullopt;
  }
  if (std::error_code unknown; !path.has_extension() && !fs::exists(path, unknown)) path += ".json";
  return path.lexically_normal();
}

std::optional<std::string> FileBrowser::show(Ui& ui, Rect window) {
  const bool opening = purpose_ == Purpose::open;
  const Dialog dialog(ui, "files", window, {opening ? 760.0F : 560.0F, 500});
  Rect rest = dialog.rest;
  ui.text(rest.cut_top(ui.px(44)).inset(ui.pad(), 0),
          translated(opening ? "Open a scene" : "Save the scene as"), TextStyle::title);
  rest.cut_bottom(ui.gap());
  rest.cut_right(ui.pad());

  std::optional<std::string> chosen;
  if (opening) chosen = show_built_in(ui, rest.cut_left(ui.px(200)));
  rest.cut_left(opening ? ui.tight() : ui.pad());
  Rect foot = rest.cut_bottom(ui.px(30), ui.gap());
  if (!problem.english().empty()) {
    ui.paragraph(
        rest.cut_bottom(
            std::min(ui.paragraph_height(rest.width(), problem, TextStyle::small), ui.px(120)),
            ui.gap()),
        problem, TextStyle::small, palette::warning);
  }
  ui.landmarks.state("file problem", problem.english());
  bool done = show_entries(ui, rest);

  const Button cancel{"Cancel", "Leave things as they are.", Icon::none, "Esc"};
  cancelled = button(ui, foot.cut_right(ui.px(96), ui.px(6)), cancel) || ui.escape_pressed();
  const Button confirm{translated(opening ? "Open" : "Save"),
                       "Use the file of this name.",
                       Icon::none,
                       "Enter",
                       true,
                       !name_.empty()};
  done = button(ui, foot.cut_right(ui.px(80), ui.gap()), confirm) || done;
  ui.flow(foot, "File", TextStyle::body, palette::text);
  done = text_field(ui, foot, "file name", name_, std::exchange(focus_name_, false)) || done;
  return done && !name_.empty() ? accept() : chosen;
}

}  // namespace looplab
