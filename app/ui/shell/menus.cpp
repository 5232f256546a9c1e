#include "app/ui/shell/menus.hpp"

#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

MenuItem item_for(Action action, bool starts_group) {
  return {shortcut_for(action).help, shortcut_for(action).key_name, starts_group};
}

}  // namespace

std::optional<std::filesystem::path> file_menu(Ui& ui, Rect& toolbar,
                                               std::span<const std::filesystem::path> recent,
                                               std::vector<Action>& actions) {
  using enum Action;
  const Button look{"File", "Scenes, lessons, tables, recordings and screenshots."};
  const Rect rect = toolbar.cut_right(button_width(ui, look), ui.px(6));
  if (button(ui, rect, look)) ImGui::OpenPopup("file menu");
  if (!ImGui::IsPopupOpen("file menu")) return {};

  constexpr std::array entries{new_scene,  choose_scene,   open_scene,   open_capture,
                               save_scene, save_scene_as,  save_handout, export_as,
                               export_csv, save_recording, screenshot,   quit};
  std::vector<MenuItem> items;
  items.reserve(entries.size() + recent.size());
  for (const Action action : entries)
    items.push_back(item_for(action, action == export_as || action == quit));
  std::vector<std::string> names;  // which the items point into
  names.reserve(recent.size());
  for (const std::filesystem::path& path : recent) {
    names.push_back(path.filename().string());
    items.push_back({verbatim(names.back()), "recent", &path == recent.data()});
  }
  const auto chosen =
      popup_list(ui, "file menu", {{rect.max.x - ui.px(280), rect.min.y}, rect.max}, items);
  if (!chosen) return {};
  if (*chosen >= entries.size()) return recent[*chosen - entries.size()];
  actions.push_back(entries.at(*chosen));
  return {};
}

std::optional<std::size_t> presentation_menu(Ui& ui, Rect& toolbar, std::span<const TextView> pages,
                                             std::size_t page, std::vector<Action>& actions) {
  using enum Action;
  const Rect rect = toolbar.cut_right(ui.px(36), ui.px(6));
  if (button(ui, rect, {"Menu", "Other pages, and the way out of presentation mode.", Icon::menu}))
    ImGui::OpenPopup("presentation menu");
  if (!ImGui::IsPopupOpen("presentation menu")) return std::nullopt;

  constexpr std::array entries{choose_scene,  open_scene,  switch_theme,
                               next_language, toggle_help, toggle_presentation};
  std::vector<MenuItem> items;
  items.reserve(pages.size() + entries.size());
  for (const TextView title : pages)
    items.push_back({.label = title, .selected = items.size() == page});
  for (const Action action : entries)
    items.push_back(item_for(action, action == choose_scene || action == switch_theme));
  items.back().label = "Leave presentation mode";
  const auto chosen =
      popup_list(ui, "presentation menu", {{rect.max.x - ui.px(260), rect.min.y}, rect.max}, items);
  if (!chosen || *chosen < pages.size()) return chosen;
  actions.push_back(entries.at(*chosen - pages.size()));
  return std::nullopt;
}

}  // namespace looplab
