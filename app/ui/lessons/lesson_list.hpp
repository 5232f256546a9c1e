// The lessons to choose from: the built-in ones, and then the last few that the user has opened.
#pragma once

#include <vector>

#include "app/ui/kit/ui.hpp"
#include "engine/lesson/lesson.hpp"

namespace looplab {

struct ListedLesson {
  Lesson lesson;
  std::filesystem::path path;  ///< empty for a built-in one
  Origin origin = Origin::user;
};

class LessonList {
 public:
  LessonList();

  /// Chooses it. It replaces one from the same file, and may move any other in memory.
  void add(const Lesson& lesson, const std::filesystem::path& path);
  void choose_next() { chosen_ = std::min(chosen_ + 1, lessons_.size() - 1); }
  const ListedLesson& chosen() const { return lessons_.at(chosen_); }
  std::size_t chosen_number() const { return chosen_ + 1; }

  /// True if the chosen one is to be opened.
  bool show(Ui& ui, Rect rect);

 private:
  /// Each returns the card that was clicked.
  std::optional<std::size_t> show_grid(Ui& ui, Rect rect, std::size_t columns) const;
  std::optional<std::size_t> show_scrolling(Ui& ui, Rect rect, std::size_t columns) const;
  bool show_card(Ui& ui, Rect card, std::size_t index) const;

  std::vector<ListedLesson> lessons_;
  std::size_t chosen_ = 0;
};

}  // namespace looplab
