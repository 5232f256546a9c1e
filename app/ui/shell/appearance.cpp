#include "app/ui/shell/appearance.hpp"

#include <algorithm>
#include <utility>

#include "app/platform/browser.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/assets.hpp"

namespace looplab {

Appearance::Appearance(Window& window, Gui& gui, Preferences& preferences,
                       const WindowOptions& options)
    : window_(window),
      gui_(gui),
      preferences_(preferences),
      language_(options.language),
      theme_(options.theme.value_or(preferences.theme)),
      presenting_(options.present) {
  for (const std::string_view code : built_in_names("language")) {
    language_names_.push_back(Catalogue(code).name());
    if (language_.empty() && code == preferences.language) language_ = code;
  }
  if (language_.empty()) language_ = language_of_locale();
}

void Appearance::apply(Ui& ui) {
  if (std::exchange(full_screen_, presenting_) != presenting_) window_.set_full_screen(presenting_);
  ui.set_theme(theme_);
  ui.presenting = presenting_;
  if (language_ == ui.catalogue.code()) return;

  Catalogue next(language_);
  std::string all;
  for (const auto& entry : next.entries()) all += entry.second;
  if (gui_.can_draw(all)) {
    ui.catalogue = std::move(next);
  } else {
    language_ = ui.catalogue.code();
    ui.warn(browser() != nullptr
                ? TextView("That language's font could not be fetched. Load the page again when "
                           "you are online.")
                : TextView(
                      "No font on this computer has that language's letters. For Japanese, install "
                      "fonts-ipaexfont-gothic."));
  }
}

std::vector<MenuItem> Appearance::languages() {
  const std::vector<std::string_view> codes = built_in_names("language");
  std::vector<MenuItem> items;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const bool legible = gui_.can_draw(language_names_[i]);
    items.push_back({verbatim(legible ? std::string_view(language_names_[i]) : codes[i]),
                     {},
                     i == 0,
                     codes[i] == language_});
  }
  return items;
}

void Appearance::choose_language(std::size_t index) {
  preferences_.language = language_ = built_in_names("language").at(index);
}

void Appearance::show_menu(Ui& ui, Rect& toolbar, std::vector<Action>& actions) {
  const Button look{"View", "Presentation mode, the theme and the language."};
  const Rect rect = toolbar.cut_right(button_width(ui, look), ui.px(6));
  if (button(ui, rect, look)) ImGui::OpenPopup("view menu");
  if (!ImGui::IsPopupOpen("view menu")) return;

  constexpr std::array entries{Action::toggle_presentation, Action::switch_theme,
                               Action::toggle_help};
  std::vector<MenuItem> items;
  items.reserve(entries.size() + language_names_.size());
  for (const Action action : entries)
    items.push_back({shortcut_for(action).help, shortcut_for(action).key_name});
  for (const MenuItem& language : languages()) items.push_back(language);
  const auto chosen =
      popup_list(ui, "view menu", {{rect.max.x - ui.px(260), rect.min.y}, rect.max}, items);
  if (chosen && *chosen < entries.size()) {
    actions.push_back(entries.at(*chosen));
  } else if (chosen) {
    choose_language(*chosen - entries.size());
  }
}

void Appearance::perform(Action action) {
  if (action == Action::toggle_presentation) presenting_ = !presenting_;
  if (action == Action::switch_theme)
    preferences_.theme = theme_ = theme_ == Theme::dark ? Theme::light : Theme::dark;
  if (action == Action::next_language) {
    const std::vector<std::string_view> codes = built_in_names("language");
    preferences_.language = language_ =
        codes[(std::ranges::find(codes, language_) - codes.begin() + 1) % codes.size()];
  }
}

}  // namespace looplab
