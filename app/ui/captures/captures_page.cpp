#include "app/ui/captures/captures_page.hpp"

#include <algorithm>

#include "app/ui/captures/capture_plots.hpp"
#include "app/ui/captures/open_captures.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/plots/timing_panel.hpp"
#include "engine/capture/analysis.hpp"
#include "engine/capture/report/report.hpp"
#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/lesson/symptom.hpp"

namespace looplab {
namespace {

/// Those that matter most, large.
void capture_readouts(Ui& ui, Rect rect, const Capture& capture, std::string_view name,
                      Colour colour) {
  const std::array<std::string_view, 4> keys = leading_keys(capture);
  const std::size_t count = ui.phone() ? 2 : keys.size();
  for (std::size_t i = 0; i < count; ++i) {
    const CaptureFigure& figure = figure_named(keys.at(i));
    Rect tile = rect.column(i, count, ui.gap());
    ui.card(tile);
    ui.tooltip(tile, translated(figure.help));
    tile = tile.inset(ui.px(10), ui.px(5));
    // The large font has only the characters of plain numbers.
    const bool is_estimate = i == 0 && capture.is_sampled();
    const std::string value =
        is_estimate ? fmt::format("{:.0f}", figure.get(capture)) : figure.text(capture);
    Rect head = tile.cut_top(ui.px(16));
    ui.flow(head,
            is_estimate                         ? TextView("Estimated FPS")
            : i > 0 && figure.key == "main_fps" ? TextView("Rendered FPS")
                                                : translated(figure.label),
            TextStyle::small, palette::muted);
    if (i == 0) ui.text(head, verbatim(name), TextStyle::small, colour, Align::right);
    ui.text(tile, verbatim(value), TextStyle::large, colour);
    ui.landmarks.state(Text("capture {}", figure.key).english(), value);
  }
}

float capture_table_width(const Ui& ui, std::size_t captures) {
  return ui.px(166 + 62 * static_cast<float>(captures));
}

/// Where they do not all fit, those go first that the page says elsewhere or that say least.
std::vector<const CaptureFigure*> figures_for(std::size_t rows, std::span<const Capture> captures) {
  std::vector<const CaptureFigure*> figures = table_figures(captures);
  const auto drop = [&](std::string_view key) {
    if (figures.size() > rows) std::erase(figures, &figure_named(key));
  };
  for (const char* key : {"wall_s", "frame_mean_ms", "frame_p95_ms", "frames"}) drop(key);
  if (captures.size() == 1) std::ranges::for_each(leading_keys(captures[0]), drop);
  return figures;
}

/// A column for each capture.
void capture_table(Ui& ui, Rect rect, std::span<const Capture> captures) {
  rect = open_card(ui, rect);
  const auto rows = static_cast<std::size_t>(std::max(rect.height() / ui.px(15) - 1, 0.0F));
  const std::vector<const CaptureFigure*> figures = figures_for(rows, captures);
  const float height = std::clamp(
      std::floor(rect.height() / static_cast<float>(figures.size() + 1)), ui.px(14), ui.px(22));
  const float cells_width = std::max(rect.width() - ui.px(146), rect.width() * 0.3F);

  Rect head = rect.cut_top(height);
  const Rect titles = head.cut_right(cells_width);
  ui.text(head, "Figures", TextStyle::strong);
  for (std::size_t i = 0; i < captures.size(); ++i) {
    ui.text(titles.column(i, captures.size()), Text("{}", i + 1), TextStyle::strong,
            capture_colour(i), Align::right);
  }
  for (const CaptureFigure* figure : figures) {
    if (rect.height() < height) break;
    Rect line = rect.cut_top(height);
    ui.tooltip(line, translated(figure->help));
    const Rect cells = line.cut_right(cells_width);
    ui.text(line, translated(figure->label), TextStyle::small, palette::muted);
    for (std::size_t i = 0; i < captures.size(); ++i) {
      ui.text(cells.column(i, captures.size()), verbatim(figure->text(captures[i])),
              TextStyle::small, palette::text, Align::right);
    }
  }
}

constexpr std::string_view report_table_ending = "-results.csv";

/// The one that is shown first, and then as many of the others as a list can hold.
std::vector<const SwapChain*> chains_to_offer(const Capture& capture) {
  constexpr std::size_t most_offered = 20;
  std::vector<const SwapChain*> chains{&capture.chosen};
  for (const SwapChain& other : capture.others) {
    if (chains.size() < most_offered) chains.push_back(&other);
  }
  return chains;
}

/// The end of an address is enough to tell a process's swap chains apart.
Text chain_label(const SwapChain& chain) {
  constexpr std::size_t digits = 4;
  const std::string& address = chain.address;
  const Text frames =
      chain.frames == 1 ? Text("1 frame") : Text("{} frames", with_thousands(chain.frames));
  return Text(
      "{}: {} {} {}", frames, chain.process, chain.process_id,
      address.size() > 2 * digits ? "…" + address.substr(address.size() - digits) : address);
}

}  // namespace

Text CapturesPage::source_of_plots() const {
  const auto is_measured = [](const Capture& capture) { return capture.basis == "measured"; };
  return Text(translated(std::ranges::all_of(open_.all(), is_measured)
                             ? "From frame-time captures."
                             : "From frame-time captures, some of them emulated or modelled."));
}

bool CapturesPage::take_shortcut(Action action) {
  if (action != Action::export_as && action != Action::export_csv) return false;
  ask_to_save_report();
  return true;
}

void CapturesPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  const Layout layout = usual.with_side_panel(ui, "captures");
  take_finished();
  const Button save{.label = "Save report",
                    .help = "Save the figures and plots as a web page, and the figures as CSV.",
                    .icon = Icon::save,
                    .key = shortcut_for(Action::export_as).key_name,
                    .enabled = !open_.all().empty()};
  if (button(
          ui,
          Rect(layout.toolbar).cut_right(std::min(button_width(ui, save), layout.toolbar.width())),
          save))
    ask_to_save_report();
  show_column(ui, layout.controls, actions);
  for (const Action action : actions) {
    if (action == Action::zoom_in) plots_.zoom(0.7);
    if (action == Action::zoom_out) plots_.zoom(1 / 0.7);
    if (action == Action::fit_view) plots_.zoom(1e12);
  }
  if (!open_.all().empty()) {
    show_results(ui, layout.page.inset(ui.gap()));
  } else if (!open_.is_reading()) {
    ui.text(layout.page, "Drop a capture here, or press Add a capture.", TextStyle::body,
            palette::muted, Align::centre);
  }
  status_bar(ui, layout,
             open_.all().empty() ? TextView("Logs from PresentMon, FrameView, CapFrameX, MangoHud, "
                                            "Afterburner, FRAPS, Unreal, or your game's own code.")
                                 : TextView("In the plot of frame times, scroll to zoom, drag with "
                                            "Shift to move, and press F to see all."),
             {});
  ui.landmarks.state("captures", std::to_string(open_.all().size()));
}

void CapturesPage::take_finished() {
  if (dialogs_.any_open()) return;  // a problem needs the dialog
  try {
    selected_ = open_.take_finished().value_or(selected_);
  } catch (const Error& problem) {
    dialogs_.tell("This file cannot be opened", verbatim(printable(problem.what())));
  }
}

void CapturesPage::show_results(Ui& ui, Rect rect) {
  const std::span<const Capture> captures = open_.all();
  capture_readouts(ui, rect.cut_top(ui.px(64), ui.gap()), captures[selected_],
                   open_.names()[selected_], capture_colour(selected_));
  Rect lower = ui.phone() ? Rect()
                          : rect.cut_bottom(std::min(ui.px(330), std::round(rect.height() * 0.62F)),
                                            ui.gap());
  if (const auto part = plots_.frame_times(ui, rect, selected_)) keep_part(*part);
  if (ui.phone()) return;
  capture_table(ui,
                lower.cut_left(std::min(capture_table_width(ui, captures.size()),
                                        std::round(lower.width() * 0.62F)),
                               ui.gap()),
                captures);
  if (have_costs(captures)) {
    const bool side_by_side = lower.width() > ui.px(520);
    plots_.costs(ui,
                 side_by_side ? lower.cut_right(std::round(lower.width() / 2), ui.gap())
                              : lower.cut_bottom(std::round(lower.height() * 0.56F), ui.gap()),
                 selected_);
  }
  plots_.histogram(ui, lower);
}

void CapturesPage::show_column(Ui& ui, Rect rect, std::vector<Action>& actions) {
  if (rect.width() <= 0) return;
  Stack stack(ui, "captures", rect);
  show_list(ui, stack);
  if (open_.is_reading()) {
    show_progress(ui, stack);
  } else {
    action_button(ui, stack.row(ui.px(30), ui.gap()),
                  {.label = "Add a capture…",
                   .help = "Open another, and lay it over these.",
                   .enabled = open_.all().size() < OpenCaptures::most},
                  Action::open_capture, actions);
  }
  if (open_.all().empty()) return;
  stack.divider();
  show_findings(ui, stack);
  stack.divider();
  show_details(ui, stack);
  stack.divider();
  show_load_buttons(ui, stack);
}

void CapturesPage::show_list(Ui& ui, Stack& stack) {
  std::optional<std::size_t> closed;
  for (std::size_t i = 0; i < open_.all().size(); ++i) {
    const Capture& capture = open_.all()[i];
    const Text id("capture {}", i + 1);
    Rect row = stack.row(ui.px(26), ui.tight());
    if (remove_button(ui, row.cut_right(ui.px(26), ui.tight()), id.english(),
                      "Close this capture."))
      closed = i;
    const Hit hit = ui.hit("select", id.english(), row);
    if (hit.clicked) selected_ = i;
    if (i == selected_ || hit.hovered)
      ui.rounded(row, i == selected_ ? palette::control : palette::card);
    if (i == selected_) ui.canvas().AddRect(row.min, row.max, capture_colour(i), ui.px(5));
    ui.tooltip(row, verbatim(printable(capture.path.string())));
    row = row.inset(ui.gap(), 0);
    ui.flow(row, Text("{}", i + 1), TextStyle::strong, capture_colour(i));
    if (capture.basis != "measured") {
      ui.flow(row, translated(capture.basis), TextStyle::small, palette::warning, Align::right);
    } else if (!warnings_about(capture).empty()) {
      ui.flow(row, verbatim("!"), TextStyle::strong, palette::warning, Align::right);
    }
    ui.text(row, verbatim(open_.names()[i]), TextStyle::body, capture_colour(i));
  }
  if (!closed) return;
  open_.close(*closed);
  if (selected_ >= *closed && selected_ > 0) --selected_;
}

void CapturesPage::show_progress(Ui& ui, Stack& stack) {
  Rect row = stack.row(ui.px(30), ui.gap());
  const Text progress("Reading, {:.0f}%: {}", 100 * open_.share_read(),
                      printable(open_.name_being_read()));
  const Button cancel{"Cancel", "Stop reading."};
  if (button(ui, row.cut_right(button_width(ui, cancel), ui.gap()), cancel)) open_.cancel();
  ui.text(row, progress, TextStyle::small, palette::muted);
}

void CapturesPage::keep_part(CapturePlots::Part part) {
  const Capture& capture = open_.all()[selected_];
  const auto to_centiseconds = [](double seconds) {
    return from_seconds(std::round(100 * seconds) / 100);
  };
  FrameChoice frames{capture.choice.process, to_centiseconds(part.from_s),
                     to_centiseconds(part.to_s)};
  // A drag to the plot's edge cuts nothing off on that side.
  constexpr Duration slack = std::chrono::milliseconds(5);
  if (frames.from <= capture.start + slack) frames.from = capture.choice.from;
  if (frames.to >= capture.start + capture.length - slack) frames.to = capture.choice.to;
  if (frames != capture.choice) open_.open(capture.path, frames);
}

void CapturesPage::show_findings(Ui& ui, Stack& stack) {
  const Capture& capture = open_.all()[selected_];
  if (const Text verdict = verdict_on(capture); !verdict.english().empty())
    stack.paragraph(verdict, palette::text);
  std::string kinds;
  for (const Finding& finding : capture.findings) {
    const CauseInfo& cause = finding.info();
    kinds.append(kinds.empty() ? "" : " ").append(cause.kind);
    Rect row = stack.row(ui.control(24), ui.px(2));
    const Text label("Lesson {}", cause.lesson);
    const Button way = cause.symptom.empty()
                           ? Button{label, translated(cause.lesson_title)}
                           : Button{"See the fix", translated(symptom_named(cause.symptom).title)};
    ImGui::PushID(&cause);
    if (button(ui, row.cut_right(button_width(ui, way), ui.tight()), way)) chosen_cause_ = &cause;
    ImGui::PopID();
    ui.text(row, translated(cause.title), TextStyle::strong,
            cause.is_fault ? palette::warning : palette::text);
    stack.paragraph(finding.evidence, palette::text);
    stack.paragraph(cause.is_fault ? Text("Usual cure: {}", translated(cause.cure))
                                   : Text(translated(cause.cure)));
  }
  for (const Text& step : capture.next_steps) stack.paragraph(step);
  ui.landmarks.state("findings", kinds);
}

void CapturesPage::show_details(Ui& ui, Stack& stack) {
  const Capture& capture = open_.all()[selected_];
  const std::string& process = capture.chosen.process;
  ui.text(stack.row(ui.px(22), ui.px(2)),
          verbatim(process.empty() ? open_.names()[selected_] : process), TextStyle::strong);
  stack.paragraph(Text("{}, {}", capture.tool, translated(capture.basis)));
  ui.landmarks.state("capture process", process);
  if (!capture.others.empty()) {
    stack.paragraph(
        Text("The file has {} processes or swap chains. The one with the most frames is taken, "
             "and the compositor last, unless you choose another.",
             capture.others.size() + 1));
    const std::vector<const SwapChain*> chains = chains_to_offer(capture);
    std::vector<Text> labels;
    labels.reserve(chains.size());
    for (const SwapChain* chain : chains) labels.push_back(chain_label(*chain));
    const Rect row = stack.row(ui.px(28), ui.gap());
    ui.tooltip(row, verbatim(capture.chosen.title()));
    const auto chosen =
        dropdown(ui, row, "process", std::vector<TextView>(labels.begin(), labels.end()), 0);
    if (chosen > 0U) open_.open(capture.path, {chains[chosen.value_or(0)]->selector()});
  }
  for (const Text& note : notes_about(capture)) stack.paragraph(note);
  if (capture.choice.is_part() &&
      button(ui, stack.row(ui.control(26), ui.gap()),
             {"Use the whole capture", "Count the frames that were left out again."}))
    open_.open(capture.path, {capture.choice.process});
  for (const Text& warning : warnings_about(capture)) stack.paragraph(warning, palette::warning);
}

void CapturesPage::show_load_buttons(Ui& ui, Stack& stack) {
  const Capture& capture = open_.all()[selected_];
  stack.heading("What would another loop do?");
  stack.paragraph(translated(capture.is_sampled()
                                 ? "That needs the cost of every frame, which samples do not give."
                                 : "Use each frame's costs as the load, and then change the loop, "
                                   "the swapchain or the pacing. The results are modelled."));
  if (!capture.is_sampled() && !capture.has(Timing::frame_work))
    stack.paragraph(
        "With no processor times in the file, no loop will be faster than the game itself.");
  const Rect row = stack.row(ui.px(30), ui.gap());
  const bool compare = button(ui, row.column(0, 2, ui.px(6)),
                              {.label = "Try in Compare",
                               .help = "Run this load under several loops, side by side.",
                               .primary = true,
                               .enabled = !capture.is_sampled()});
  const bool sandbox = button(ui, row.column(1, 2, ui.px(6)),
                              {.label = "Try in Sandbox",
                               .help = "Run this load in the sandbox, with all its plots.",
                               .enabled = !capture.is_sampled()});
  const bool experiment =
      button(ui, stack.row(ui.px(30), ui.gap()),
             {.label = "Try every loop and swapchain",
              .help = "Set up an experiment that measures this load under each.",
              .enabled = !capture.is_sampled()});
  if (!compare && !sandbox && !experiment) return;

  const std::shared_ptr<const CapturedLoad> load = load_from(capture);
  const auto known = std::ranges::find_if(loads_, [&](const auto& other) {
    return other->hash == load->hash && other->path == load->path && other->choice == load->choice;
  });
  chosen_ = {(known != loads_.end() ? *known : loads_.emplace_back(load)).get(),
             compare   ? Use::compare
             : sandbox ? Use::sandbox
                       : Use::experiment};
}

void CapturesPage::ask_to_save_report() {
  if (open_.all().empty() || dialogs_.any_open()) return;
  const FileType type{".html",
                      "Report",
                      "A web page with the figures and plots, and beside it the figures as CSV.",
                      {report_table_ending}};
  dialogs_.choose_file({.title = "Save the report",
                        .folder = report_folder_,
                        .name = local_time("captures-%Y%m%d-%H%M%S.html"),
                        .types = {type},
                        .use = [this, type](Ui& ui, const ChosenFile& file) {
                          const std::string table = file.stem(type).append(report_table_ending);
                          write_atomically(table, analysis_csv(open_.all()));
                          write_atomically(file.path, captures_report_html({open_.all()}));
                          report_folder_ = file.path.parent_path();
                          hand_over(table);
                          ui.notify(hand_over(file.path));
                        }});
}

}  // namespace looplab
