#include "app/ui/shell/menus.hpp"

#include "app/tools/actions.hpp"
#include "app/ui/kit/dialog.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/version.hpp"

namespace looplab {
namespace {

MenuItem item_for(Action action, bool starts_group) {
  return {shortcut_for(action).help, shortcut_for(action).key_name, starts_group};
}

std::vector<Action> file_actions() {
  using enum Action;
  std::vector entries{new_scene,      choose_scene, open_scene,  open_capture, save_scene,
                      save_scene_as,  save_handout, copy_link,   export_as,    export_csv,
                      save_recording, screenshot,   open_manual, quit};
  std::erase_if(entries, [](Action action) { return !is_offered(action); });
  return entries;
}

/// Cuts the head off `dialog`. True if its Close button was clicked.
bool dialog_head(Ui& ui, Rect& dialog, TextView title, TextView close_help) {
  Rect head = dialog.cut_top(ui.control(30) + ui.px(10)).inset(ui.pad(), ui.px(5));
  const Button close{"Close", close_help, Icon::none, "Esc"};
  const bool closed = button(ui, head.cut_right(button_width(ui, close)), close);
  ui.text(head, title, TextStyle::title);
  return closed;
}

/// Rows of buttons under a heading. A long label takes two places.
class ButtonGrid {
 public:
  ButtonGrid(Ui& ui, Stack& stack, TextView heading, float least_width) : ui_(ui), stack_(stack) {
    stack.row(0, ui.tight());
    stack.heading(heading);
    columns_ = std::max<std::size_t>(
        static_cast<std::size_t>(stack.row(0, 0).width() / ui.px(least_width)), 2);
    used_ = columns_;
  }

  bool add(TextView label, bool selected = false) {
    const float room = stack_.row(0, 0).column(0, columns_, ui_.px(6)).width();
    const std::size_t places = ui_.text_width(label, TextStyle::small) + ui_.tight() > room ? 2 : 1;
    if (used_ + places > columns_) {
      row_ = stack_.row(ui_.px(38), ui_.px(6));
      used_ = 0;
    }
    const Vec2 corner = row_.column(used_, columns_, ui_.px(6)).min;
    used_ += places;
    return button(ui_, {corner, row_.column(used_ - 1, columns_, ui_.px(6)).max},
                  {.label = label, .help = label, .primary = selected});
  }

 private:
  Ui& ui_;
  Stack& stack_;
  Rect row_;
  std::size_t columns_ = 0;
  std::size_t used_ = 0;  ///< of this row
};

constexpr std::array<TextView, 5> things_to_try{
    "1.  Raise Overload. Main FPS falls, while the simulator on its own thread keeps its rate.",
    "2.  Switch to Single thread. Steps grow as long as the frames, and bodies cross the walls.",
    "3.  Under Step policy, choose accumulator. The escapes stop: the short step is the cure, not "
    "the thread.",
    "4.  Click a cross on the wall to replay that escape. Compare shows loops side by side.",
    "5.  Press Scenes for another scene, or make your own on the Build page.",
};

constexpr std::array<std::array<TextView, 2>, 5> gestures{{
    {"Left drag", "Throw a body, or pan"},
    {"Right drag", "Pan"},
    {"Right click", "Menu, on the Build page"},
    {"↑ ↓ ← →", "Nudge, on the Build page"},
    {"Wheel", "Zoom"},
}};

constexpr std::array<TextView, 3> touch_gestures{
    "Drag a body to throw it. Drag a panel up or down to scroll it.",
    "Two fingers pan and zoom the world, the graph and the timeline.",
    "Hold a finger on a control for its explanation, or on the Build page's world for a menu.",
};

void prose(Ui& ui, Stack& stack, TextView text) {
  if (!ui.compact()) {
    ui.text(stack.row(ui.px(20), ui.px(2)), text);
    return;
  }
  const float height = ui.paragraph_height(stack.row(0, 0).width(), text, TextStyle::body);
  ui.paragraph(stack.row(height, ui.px(6)), text, TextStyle::body, palette::text);
}

void touch_help(Ui& ui, Stack& stack) {
  if (!ui.by_touch() && !ui.compact()) return;
  stack.heading("Touch");
  for (const TextView line : touch_gestures) prose(ui, stack, line);
  stack.row(0, ui.gap());
  stack.divider();
}

void key_line(Ui& ui, Rect rect, TextView key, TextView help) {
  Rect cap = rect.cut_left(ui.px(92), ui.gap());
  cap = cap.cut_right(std::max(ui.text_width(key, TextStyle::small) + ui.pad(), ui.px(24)));
  ui.rounded(cap, palette::hovered);
  ui.text(cap, key, TextStyle::small, palette::text, Align::centre);
  ui.text(rect, help, ui.compact() ? TextStyle::small : TextStyle::body);
}

void lesson_keys(Ui& ui, Stack& stack) {
  constexpr std::array<std::array<TextView, 2>, 8> keys{{
      {"→", "Next"},
      {"←", "Back"},
      {"1–4", "Predict"},
      {"↑ ↓", "Move the control"},
      {"R", "Start the step again"},
      {"C", "Show or hide the code"},
      {"Home End", "Scroll a long text"},
      {"Esc", "All lessons"},
  }};
  const auto line = [&](TextView key, TextView help) {
    key_line(ui, stack.row(ui.px(22), ui.tight()), key, help);
  };
  touch_help(ui, stack);
  for (const auto& [key, help] : keys) line(key, help);
  for (const Action action : {Action::toggle_pause, Action::toggle_presentation,
                              Action::switch_theme, Action::next_language})
    line(shortcut_for(action).key_name, shortcut_for(action).help);
}

void contents(Ui& ui, Stack& stack) {
  stack.heading("Try this");
  for (const TextView line : things_to_try) prose(ui, stack, line);
  stack.row(0, ui.gap());
  stack.divider();
  touch_help(ui, stack);
  stack.heading("Keys and pointer");

  const std::span<const Shortcut> keys = shortcuts();
  const std::size_t count = keys.size() + gestures.size();
  const std::size_t columns = !ui.compact() ? 3 : stack.row(0, 0).width() > ui.px(560) ? 2 : 1;
  const std::size_t rows = (count + columns - 1) / columns;
  for (std::size_t row = 0; row < rows; ++row) {
    const Rect line = stack.row(ui.px(21), ui.px(2));
    for (std::size_t i = row; i < count; i += rows) {
      const Rect cell = line.column(i / rows, columns, ui.gap());
      if (i < keys.size()) {
        key_line(ui, cell, keys[i].key_name, keys[i].help);
      } else {
        key_line(ui, cell, gestures.at(i - keys.size())[0], gestures.at(i - keys.size())[1]);
      }
    }
  }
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

  const std::vector<Action> entries = file_actions();
  std::vector<MenuItem> items;
  items.reserve(entries.size() + recent.size());
  for (const Action action : entries)
    items.push_back(item_for(action, action == export_as || action == entries.back()));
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

MenuChoice compact_menu(Ui& ui, Rect window, const MenuOffer& offer, std::vector<Action>& actions,
                        bool& open) {
  Dialog card(ui, "menu", window, {720, 720});
  if (dialog_head(ui, card.rest, "Looplab", "Close this menu.") || card.clicked_outside() ||
      ui.escape_pressed())
    open = false;
  Stack stack(ui, "menu buttons", card.rest, 0);
  if (ImGui::IsWindowAppearing()) ImGui::SetScrollY(0);
  const std::size_t actions_before = actions.size();
  MenuChoice chosen;

  ButtonGrid pages(ui, stack, "Pages", 88);
  for (std::size_t i = 0; i < offer.pages.size(); ++i) {
    if (pages.add(offer.pages[i], i == offer.page)) chosen.page = i;
  }
  ButtonGrid view(ui, stack, "View", 150);
  for (std::size_t i = 0; i < offer.languages.size(); ++i) {
    if (view.add(offer.languages[i].label, offer.languages[i].selected)) chosen.language = i;
  }
  for (const Action action : {Action::switch_theme, Action::toggle_help}) {
    if (view.add(shortcut_for(action).help)) actions.push_back(action);
  }
  if (offer.presenting && view.add("Leave presentation mode"))
    actions.push_back(Action::toggle_presentation);
  ButtonGrid file(ui, stack, "File", 150);
  for (const Action action : file_actions()) {
    if (file.add(shortcut_for(action).help)) actions.push_back(action);
  }
  for (const std::filesystem::path& path : offer.recent) {
    ImGui::PushID(&path);  // two may have the same name
    if (file.add(verbatim(path.filename().string()))) chosen.recent = path;
    ImGui::PopID();
  }
  if (chosen.page || chosen.language || chosen.recent || actions.size() > actions_before)
    open = false;
  return chosen;
}

void help_overlay(Ui& ui, Rect window, HelpTopic topic, bool& open) {
  if (!open) return;
  const Dialog card(ui, "help", window,
                    topic == HelpTopic::lessons ? Vec2{420, 406} : Vec2{900, 672});
  if (card.clicked_outside()) open = false;
  Rect dialog = card.rest;
  if (dialog_head(ui, dialog, Text("Looplab {}", version()), "Back to the sandbox.")) open = false;
  Stack stack(ui, "help text", dialog);
  (topic == HelpTopic::lessons ? lesson_keys : contents)(ui, stack);
}

}  // namespace looplab
