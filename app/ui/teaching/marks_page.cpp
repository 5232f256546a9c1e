#include "app/ui/teaching/marks_page.hpp"

#include "app/ui/kit/toolbar.hpp"
#include "app/ui/lessons/lesson_panel.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

/// A row of the table, cut into the name, the score and a cell for each step.
struct MarkCells {
  MarkCells(const Ui& ui, Rect row, std::size_t steps) : count(steps) {
    row = row.inset(ui.gap(), 0);
    marks =
        row.cut_right(std::min(ui.px(40) * static_cast<float>(steps), row.width() - ui.px(170)));
    score = row.cut_right(ui.px(56), ui.gap());
    name = row;
  }
  Rect of_step(std::size_t step) const { return marks.column(step, count); }

  std::size_t count;
  Rect name;
  Rect score;
  Rect marks;
};

void mark_row(Ui& ui, Rect rect, const Lesson& lesson, const MarksTable::Row& row) {
  const MarkCells cells(ui, rect, lesson.steps.size());
  Rect name = cells.name;
  if (row.sort_name.empty()) {
    ui.flow(name, "no name", TextStyle::body, palette::warning);
  } else {
    ui.flow(name, verbatim(printable(row.sheet.name)), TextStyle::body, palette::text);
  }
  if (row.sheets_with_name > 1 || row.sort_name.empty())
    ui.text(name, verbatim(printable(row.file)), TextStyle::small, palette::warning);
  ui.text(cells.score, Text("{} / {}", row.score, lesson.steps.size()), TextStyle::strong,
          palette::text, Align::centre);
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    const std::optional<std::size_t> prediction = row.sheet.steps[i].prediction;
    if (prediction == lesson.steps[i].answer) {
      draw_icon(ui, Icon::tick, cells.of_step(i).centre(), palette::touched);
    } else {
      ui.text(cells.of_step(i), verbatim(prediction ? "×" : "–"), TextStyle::strong,
              prediction ? palette::escape : palette::muted, Align::centre);
    }
  }
}

void sheet_answers(Ui& ui, Stack& stack, const Lesson& lesson, const AnswerSheet& sheet) {
  stack.row(0, ui.tight());
  stack.indent(ui.px(20));
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    const StepAnswer& answer = sheet.steps[i];
    const LessonStep& step = lesson.steps[i];
    const TextView predicted = answer.prediction ? verbatim(step.choices.at(*answer.prediction))
                                                 : TextView("No prediction");
    stack.prose(Text("{}.  {}", i + 1, predicted),
                answer.prediction == step.answer ? palette::touched : palette::muted,
                TextStyle::small);
    if (!answer.measured.empty())
      stack.prose(
          Text("{} ({})", measured_values(answer),
               translated(answer.basis.empty() ? "unknown" : std::string_view(answer.basis))),
          palette::muted, TextStyle::small);
    if (answer.written.empty()) continue;
    stack.prose(verbatim(step.written_question), palette::muted, TextStyle::small);
    stack.prose(verbatim(answer.written));
  }
  stack.indent(-ui.px(20));
}

void vote_bar(Ui& ui, Stack& stack, TextView choice, int votes, std::size_t sheets, bool right) {
  const float width = stack.row(0, 0).width() - ui.px(76);
  Rect row =
      stack.row(ui.paragraph_height(width - 1, choice, TextStyle::small) + ui.gap(), ui.px(2));
  const float share =
      static_cast<float>(votes) / static_cast<float>(std::max<std::size_t>(sheets, 1));
  ui.fill(row, palette::card);
  ui.fill(Rect(row).cut_left(std::round(row.width() * share)),
          faded(right ? palette::touched : palette::escape, 0.3F));
  const Rect corner = row.cut_left(ui.px(26));
  if (right) draw_icon(ui, Icon::tick, corner.centre(), palette::touched);
  ui.paragraph(row.cut_left(width).inset(0, ui.tight()), choice, TextStyle::small, palette::text);
  ui.text(row.inset(ui.gap(), 0), Text("{}", votes), TextStyle::strong, palette::text,
          Align::right);
}

}  // namespace

void MarksPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  Rect body = layout.body;
  Rect foot = body.cut_bottom(ui.px(46));
  ui.fill(foot.cut_top(1), palette::line);
  foot = foot.inset(ui.pad(), ui.px(ui.compact() ? 4 : 8));
  const auto place = [&](const Button& look) {
    return foot.cut_right(button_width(ui, look), ui.px(6));
  };
  const Button back{translated(ui.phone() ? "List" : "All lessons"), "Go back to the list."};
  action_button(ui, foot.cut_left(button_width(ui, back)), back, Action::show_lessons, actions);
  const Button save{"Save the table…",
                    "Save the marks and all answers as a CSV file.",
                    Icon::none,
                    {},
                    true,
                    marking.table() != nullptr};
  action_button(ui, place(save), save, Action::save_scene, actions);
  const Button open{"Open…", "Add answer sheets, or their lesson."};
  action_button(ui, place(open), open, Action::open_scene, actions);
  const Button anew{"Start anew",
                    "Put these sheets away, to mark others. Their files stay as they are."};
  if (marking.sheets_found() > 0 && button_width(ui, anew) <= foot.width() &&
      button(ui, place(anew), anew))
    marking.clear();

  const MarksTable* table = marking.table();
  const bool saves = std::erase_if(actions, [](Action action) {
                       return action == Action::save_scene || action == Action::save_scene_as ||
                              action == Action::export_as;
                     }) > 0;
  if (saves && table != nullptr) ask_to_save(*table);
  const bool side_by_side = table != nullptr && !ui.compact();
  if (const Rect column =
          side_by_side ? cut_side_panel(ui, body, {"marks"}, std::round(body.width() * 0.42F))
                       : Rect();
      column.width() > 0) {
    Stack stack(ui, "votes", column);
    show_votes(ui, stack, *table);
  }
  {
    Stack stack(ui, "marks", body);
    if (table == nullptr) {
      show_waiting(ui, stack);
    } else {
      show_table(ui, stack, *table);
      if (!side_by_side) show_votes(ui, stack, *table);
    }
  }
  status_bar(ui, layout, "Drop more answer sheets on the window to add them.", {});
  ui.landmarks.state("marks",
                     Text("{} marked, {} left out", table != nullptr ? table->rows().size() : 0,
                          marking.problems().size())
                         .english());
}

void MarksPage::show_waiting(Ui& ui, Stack& stack) {
  stack.indent(std::max(std::floor((stack.row(0, 0).width() - ui.px(640)) / 2), 0.0F));
  stack.row(0, ui.compact() ? 0 : ui.px(80));
  stack.prose("Mark answer sheets", palette::text, TextStyle::title);
  if (marking.sheets_found() == 0) {
    stack.prose(
        "Drop your students' answer sheets on this window, or choose Open. Add the lesson that "
        "their handout was made from, unless it is in the same folder.");
  } else {
    stack.prose(Text("Answer sheets found: {}. They are for the lesson {}.", marking.sheets_found(),
                     in_quotes(marking.wanted_title())));
    stack.prose(
        marking.has_other_version()
            ? TextView(
                  "That lesson was found, but a question, a choice or a change in it differs from "
                  "the handout's. Open the earlier version. If you only corrected the wording, and "
                  "kept the order of the steps and the choices, you can use this one.")
            : TextView("Now drop or open that lesson. It must be the one with the answers, not the "
                       "handout, and have the title, questions, choices and changes that the "
                       "handout had."),
        palette::warning);
  }
  if (marking.has_other_version() &&
      ButtonRows(ui, stack).add(
          {"Mark with this version", "Each prediction counts for the choice in the same place."}))
    marking.use_other_version();
  show_problems(stack);
}

void MarksPage::show_problems(Stack& stack) const {
  constexpr std::size_t most_listed = 100;
  const std::vector<std::string>& problems = marking.problems();
  if (problems.empty()) return;
  stack.prose(Text("Files that are left out: {}", problems.size()), palette::warning,
              TextStyle::strong);
  for (std::size_t i = 0; i < std::min(problems.size(), most_listed); ++i)
    stack.prose(verbatim(problems[i]), palette::muted, TextStyle::small);
}

void MarksPage::show_table(Ui& ui, Stack& stack, const MarksTable& table) {
  const Lesson& lesson = marking.lesson();
  stack.prose(verbatim(lesson.title), palette::text, TextStyle::title);
  double total = 0;
  for (const MarksTable::Row& row : table.rows()) total += row.score;
  stack.prose(Text("Sheets: {}. Mean score: {:.1f} of {}. Click a row for its answers.",
                   table.rows().size(),
                   total / static_cast<double>(std::max<std::size_t>(table.rows().size(), 1)),
                   lesson.steps.size()),
              palette::muted);
  if (!marking.problems().empty())
    stack.prose(Text("Files that are left out: {}. They are listed under the table.",
                     marking.problems().size()),
                palette::warning);

  const MarkCells head(ui, stack.row(ui.px(22), ui.px(2)), lesson.steps.size());
  ui.text(head.name, "Name", TextStyle::small, palette::muted);
  ui.text(head.score, "Score", TextStyle::small, palette::muted, Align::centre);
  for (std::size_t i = 0; i < lesson.steps.size(); ++i)
    ui.text(head.of_step(i), Text("{}", i + 1), TextStyle::small, palette::muted, Align::centre);
  for (const MarksTable::Row& row : table.rows()) {
    const Rect rect = stack.row(ui.control(26), ui.px(2));
    if (ImGui::IsRectVisible(rect.min, rect.max)) {
      const Hit hit = ui.hit("sheet", printable(row.file), rect);
      ui.rounded(rect, hit.hovered || row.file == opened_ ? palette::control : palette::card);
      mark_row(ui, rect, lesson, row);
      if (hit.clicked) opened_ = row.file == opened_ ? "" : row.file;
    }
    if (row.file == opened_) sheet_answers(ui, stack, lesson, row.sheet);
  }
  stack.row(0, ui.pad());
  show_problems(stack);
}

void MarksPage::show_votes(Ui& ui, Stack& stack, const MarksTable& table) const {
  stack.prose("How the class voted", palette::text, TextStyle::title);
  const std::vector<LessonStep>& steps = marking.lesson().steps;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    stack.prose(Text("{}.  {}", i + 1, steps[i].question));
    std::string counts;
    const std::vector<int> votes = table.votes(i);
    for (std::size_t choice = 0; choice < votes.size(); ++choice) {
      vote_bar(ui, stack, verbatim(steps[i].choices[choice]), votes[choice], table.rows().size(),
               choice == steps[i].answer);
      counts += (choice > 0 ? " " : "") + std::to_string(votes[choice]);
    }
    ui.landmarks.state(Text("votes {}", i + 1).english(), counts);
    stack.row(0, ui.pad());
  }
}

void MarksPage::ask_to_save(const MarksTable& table) {
  if (dialogs_.any_open()) return;
  dialogs_.choose_file({.title = "Save the table of marks",
                        .folder = marking.folder(),
                        .name = file_name_from(marking.lesson().title) + "-marks.csv",
                        .types = {{.ending = ".csv"}},
                        .use = [text = table.csv()](Ui& ui, const ChosenFile& file) {
                          write_atomically(file.path, text);
                          ui.notify(hand_over(file.path));
                        }});
}

}  // namespace looplab
