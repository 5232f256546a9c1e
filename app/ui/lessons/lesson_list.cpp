#include "app/ui/lessons/lesson_list.hpp"

#include <algorithm>

#include "app/ui/kit/widgets.hpp"
#include "engine/core/assets.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

constexpr TextView list_title = "Game loops, one experiment at a time";
constexpr TextView list_intro =
    "Each step asks for a prediction, has you move one control, and explains what was just "
    "measured.";

Text title_of(const ListedLesson& listed) {
  const auto& [lesson, path, origin] = listed;
  return lesson.handout ? Text("{} (handout)", lesson.title)
                        : Text(text_from(origin, lesson.title));
}

/// For all of its words.
float card_height(const Ui& ui, const ListedLesson& listed, float width) {
  width -= 2 * ui.pad() + ui.px(30) + ui.tight() + 1;
  return ui.paragraph_height(width, title_of(listed), TextStyle::strong) + ui.px(26) +
         ui.paragraph_height(width, text_from(listed.origin, listed.lesson.summary),
                             TextStyle::body);
}

}  // namespace

LessonList::LessonList() {
  for (const std::string_view name : built_in_names("lesson"))
    lessons_.push_back({load_lesson(std::string(name)), {}, Origin::built_in});
}

void LessonList::add(const Lesson& lesson, const std::filesystem::path& path) {
  const auto built_in = std::ranges::find_if(lessons_, [&](const ListedLesson& known) {
    return known.origin == Origin::built_in && known.lesson.source == lesson.source;
  });
  chosen_ = built_in - lessons_.begin();
  if (built_in != lessons_.end()) return;

  constexpr std::size_t most_listed = 20;
  const std::filesystem::path whole = os::full_path(path);
  std::erase_if(lessons_, [&](const ListedLesson& known) {
    return known.origin == Origin::user && known.path == whole;
  });
  if (lessons_.size() == most_listed)
    lessons_.erase(std::ranges::find(lessons_, Origin::user, &ListedLesson::origin));
  chosen_ = lessons_.size();
  lessons_.push_back({lesson, whole});
}

bool LessonList::show(Ui& ui, Rect rect) {
  const std::size_t columns = !ui.compact() ? 4 : rect.width() > ui.px(600) ? 2 : 1;
  move_in_grid(ui, chosen_, lessons_.size(), columns);
  auto picked = ui.compact() ? show_scrolling(ui, rect, columns) : show_grid(ui, rect, columns);
  for (std::size_t i = 0; i < std::min<std::size_t>(lessons_.size(), 10); ++i) {
    if (ui.pressed(SDLK_0 + static_cast<int>(i + 1) % 10)) picked = i;
  }
  chosen_ = picked.value_or(chosen_);
  return picked || ui.pressed(SDLK_RETURN) || ui.pressed(SDLK_KP_ENTER) ||
         ui.pressed(SDLK_PAGEDOWN);
}

std::optional<std::size_t> LessonList::show_grid(Ui& ui, Rect rect, std::size_t columns) const {
  rect = Rect::around(rect.centre(),
                      {std::min(rect.width(), ui.px(1180)), std::min(rect.height(), ui.px(660))})
             .inset(ui.px(20), ui.pad());
  ui.text(rect.cut_top(ui.px(30)), list_title, TextStyle::title);
  ui.text(rect.cut_top(ui.px(22), ui.pad()), list_intro, TextStyle::body, palette::muted);
  const std::size_t rows = (lessons_.size() + columns - 1) / columns;
  const float height = std::floor((rect.height() + ui.gap()) / static_cast<float>(rows)) - ui.gap();
  std::optional<std::size_t> clicked;
  Rect row;
  for (std::size_t i = 0; i < lessons_.size(); ++i) {
    if (i % columns == 0) row = rect.cut_top(height, ui.gap());
    if (show_card(ui, row.column(i % columns, columns, ui.gap()), i)) clicked = i;
  }
  return clicked;
}

std::optional<std::size_t> LessonList::show_scrolling(Ui& ui, Rect rect,
                                                      std::size_t columns) const {
  Stack stack(ui, "lessons", rect);
  const Rect across = stack.row(0, 0);
  ui.paragraph(
      stack.row(ui.paragraph_height(across.width(), list_title, TextStyle::title), ui.tight()),
      list_title, TextStyle::title, palette::text);
  stack.paragraph(list_intro);
  const float width = across.column(0, columns, ui.gap()).width();
  std::optional<std::size_t> clicked;
  for (std::size_t first = 0; first < lessons_.size(); first += columns) {
    const std::size_t end = std::min(first + columns, lessons_.size());
    float height = 0;
    for (std::size_t i = first; i < end; ++i)
      height = std::max(height, card_height(ui, lessons_[i], width));
    const Rect row = stack.row(height, ui.gap());
    for (std::size_t i = first; i < end; ++i) {
      if (show_card(ui, row.column(i - first, columns, ui.gap()), i)) clicked = i;
    }
  }
  return clicked;
}

bool LessonList::show_card(Ui& ui, Rect card, std::size_t index) const {
  const Text number("{}", index + 1);
  const Hit hit = ui.hit("lesson", number.english(), card);
  ui.rounded(card, hit.hovered ? palette::control : palette::card);
  if (index == chosen_)
    ui.canvas().AddRect(card.min, card.max, palette::accent, ui.px(5), 0, ui.px(2));
  const Clip clip(ui, card);
  card = card.inset(ui.pad());
  ui.text(card.cut_left(ui.px(30), ui.tight()).cut_top(ui.px(20)), number, TextStyle::title,
          palette::main);
  const auto& [lesson, path, origin] = lessons_[index];
  const Text title = title_of(lessons_[index]);
  const TextView summary = text_from(origin, lesson.summary);
  ui.paragraph(card.cut_top(ui.paragraph_height(card.width(), title, TextStyle::strong), ui.px(6)),
               title, TextStyle::strong, palette::text);
  const auto fits = [&](TextStyle style) {
    return ui.paragraph_height(card.width(), summary, style) <= card.height() + ui.gap();
  };
  if (fits(TextStyle::small))
    ui.paragraph(card, summary, fits(TextStyle::body) ? TextStyle::body : TextStyle::small,
                 palette::muted);
  return hit.clicked;
}

}  // namespace looplab
