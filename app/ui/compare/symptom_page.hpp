// One symptom: its fault and its cure side by side, and the fix to take away.
#pragma once

#include "app/ui/side_by_side/loop_panes.hpp"
#include "engine/lesson/symptom.hpp"

namespace looplab {

class SymptomPage final : public SideBySidePage {
 public:
  explicit SymptomPage(AskUser ask_user) : ask_user_(std::move(ask_user)) {}

  void open(const Symptom& symptom);
  const Symptom& symptom() const { return *symptom_; }
  /// The number of the lesson that the user has just asked for.
  std::optional<int> take_chosen_lesson() { return std::exchange(lesson_, {}); }

  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;

 private:
  void show_pane(Ui& ui, Rect rect, std::size_t index);
  void show_cause(Ui& ui, Stack& stack);
  void show_fix(Ui& ui, Stack& stack);
  void show_foot(Ui& ui, Rect foot, std::vector<Action>& actions);

  AskUser ask_user_;
  const Symptom* symptom_ = nullptr;
  std::size_t level_ = 0;   ///< of the control
  std::size_t target_ = 0;  ///< in `fix_targets`; it stays from one symptom to the next
  std::optional<int> lesson_;
};

}  // namespace looplab
