#include "app/ui/replay/replay_page.hpp"

#include <sstream>
#include <utility>

#include "app/ui/kit/toolbar.hpp"
#include "app/ui/world/escape_marks.hpp"
#include "app/ui/world/play_bar.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> newest_recordings(const fs::path& folder) {
  constexpr std::size_t most = 3;
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() == recording_ending) files.push_back(entry.path());
  }
  std::ranges::sort(files, std::greater(),
                    [&](const fs::path& file) { return fs::last_write_time(file, unreadable); });
  files.resize(std::min(files.size(), most));
  return files;
}

}  // namespace

ReplayPage::ReplayPage(RecordingWriter& live, Background& background, fs::path folder)
    : live_(live), background_(background), folder_(std::move(folder)) {
  scene_.disable_dragging();
}

void ReplayPage::open(std::function<Recording()> load, fs::path file) {
  background_.dispose_of(std::exchange(player_, std::make_unique<ReplayPlayer>(std::move(load))));
  file_ = std::move(file);
  status_ = {};
  mismatch_.reset();
  ends_s_ = {0};
  target_ = 0;
  time_s_ = 0;
  paused_ = true;
  escape_.reset();
  camera_.fit();
  files_ = newest_recordings(folder_);
  const auto is_open = [this](const fs::path& other) {
    std::error_code gone;
    return fs::equivalent(other, file_, gone);
  };
  if (const auto listed = std::ranges::find_if(files_, is_open); listed != files_.end()) {
    *listed = file_;
  } else if (!file_.empty()) {
    files_.insert(files_.begin(), file_);
  }
}

void ReplayPage::open_run(const Escape* escape) {
  open(
      [text = live_.contents().share()] {
        std::istringstream input(text.get());
        return read_recording(input, "the run so far");
      },
      {});
  if (escape != nullptr) escape_ = *escape;
}

void ReplayPage::open_file(const fs::path& path) {
  open([path] { return load_recording(path.string()); }, path);
}

void ReplayPage::enter() {
  if (file_.empty()) open_run();
}

void ReplayPage::take_status() {
  const bool was_loaded = status_.recording != nullptr;
  status_ = player_->status();
  if (was_loaded || !status_.recording) return;
  mismatch_ = engine_mismatch(*status_.recording);
  for (const RecordedStep& step : status_.recording->steps)
    ends_s_.push_back(ends_s_.back() + step.length.count());
  if (escape_) {
    go_to(Escape(*escape_));
  } else if (file_.empty()) {  // the run so far opens at the scene that the user last had
    std::int64_t start = 0;
    for (const auto& [step, command] : status_.recording->commands) {
      if (std::holds_alternative<LoadScene>(command) && step <= last_step()) start = step;
    }
    if (start > 0) go_to(start);
  }
}

void ReplayPage::go_to(std::int64_t step) {
  target_ = std::clamp<std::int64_t>(step, 0, last_step());
  time_s_ = end_of_step_s(target_);
  player_->seek(target_);
}

void ReplayPage::go_to(const Escape& escape) {
  escape_ = escape;
  framed_ = false;
  paused_ = true;
  go_to(escape.step - 1);
}

void ReplayPage::play() {
  if (status_.snapshot->step != target_) return;  // the simulation must catch up first
  time_s_ += std::min<double>(ImGui::GetIO().DeltaTime, 0.05) * speed_;
  target_ = std::ranges::upper_bound(ends_s_, time_s_) - ends_s_.begin() - 1;
  player_->seek(target_);
  paused_ = target_ == last_step();
}

void ReplayPage::perform(Action action) {
  scene_.perform(action);
  if (action == Action::toggle_pause) {
    paused_ = !paused_;
    if (!paused_ && target_ == last_step()) go_to(0);
  } else if (action == Action::step_once || action == Action::step_back) {
    paused_ = true;
    go_to(target_ + (action == Action::step_once ? 1 : -1));
  } else if (action == Action::reset) {
    go_to(0);
    camera_.fit();
  }
}

void ReplayPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  const Layout layout = usual.with_side_panel(ui, "replay");
  take_status();
  Toolbar toolbar(ui, layout, actions);
  toolbar.play_or_pause(paused_, "Play");
  toolbar.left({"Back", "Go back one step.", Icon::step_back}, Action::step_back);
  toolbar.left({"Step", "Go on one step.", Icon::step}, Action::step_once);
  toolbar.left({"Rewind", "Go to the start.", Icon::reset}, Action::reset);

  if (layout.controls.width() > 0) {
    Stack stack(ui, "replay", layout.controls);
    show_sources(ui, stack);
    if (status_.snapshot) show_escapes(ui, stack);
  }
  Rect page = layout.page;
  if (!status_.snapshot) {
    ui.text(page,
            translated(status_.failure.empty() ? "Loading…" : "This recording cannot be played."),
            TextStyle::body, palette::muted, Align::centre);
    status_bar(ui, layout, {}, "The sandbox is suspended");
    ui.landmarks.state("replay failure", status_.failure);
    return;
  }
  show_scrubber(ui, page.cut_bottom(ui.px(ui.phone() ? 100 : 76)).inset(ui.pad(), ui.gap()));
  held_keys_bar(ui, page, *status_.snapshot);
  std::vector<Command> none;
  scene_.read_pointer(ui, page, {status_.snapshot.get()}, none);
  for (const Action action : actions) perform(action);
  if (!paused_) play();
  status_bar(
      ui, layout,
      "A replay simulates the recorded commands again, and checks each state against its hash.",
      Text("{}  ·  {}", about(status_.snapshot->engine).title(),
           TextView("The sandbox is suspended")));
  ui.landmarks.state("replay step", std::to_string(status_.snapshot->step));
  ui.landmarks.state("replay steps", std::to_string(last_step()));
}

void ReplayPage::show_sources(Ui& ui, Stack& stack) {
  stack.heading("Recording");
  if (button(ui, stack.row(ui.px(30), ui.tight()),
             {"This run so far",
              "Everything that the sandbox has done since it started.",
              Icon::none,
              {},
              file_.empty()})) {
    open_run();
  }
  for (const fs::path& file : std::vector(files_)) {  // a copy, since opening one lists them again
    const std::string name = printable(file.filename().string());
    if (name.empty()) continue;
    if (button(ui, stack.row(ui.px(30), ui.tight()),
               {verbatim(name), verbatim(file.string()), Icon::none, {}, file == file_}))
      open_file(file);
  }
  stack.row(0, ui.gap());
  if (!status_.failure.empty()) stack.paragraph(verbatim(status_.failure), palette::warning);
  if (status_.recording && status_.recording->cut_off) {
    stack.paragraph(Text("This recording is cut off after step {}. It plays as far as that.",
                         with_thousands(last_step())),
                    palette::warning);
    ui.landmarks.state("cut off", "yes");
  }
  if (mismatch_) {
    stack.paragraph(Text("It was made with {} and this build has {}, so it cannot replay exactly.",
                         mismatch_->recorded, mismatch_->here),
                    palette::warning);
    ui.landmarks.state("made with", mismatch_->recorded);
  }
  if (status_.first_difference) {
    stack.paragraph(Text("Step {} differs from the recording, so from there on this is not what "
                         "happened. It was made by {}.",
                         with_thousands(*status_.first_difference), status_.recording->made_by),
                    palette::warning);
    if (is_from_another_system(*status_.recording)) {
      stack.paragraph(
          Text("It was made on {}, where sines and cosines are rounded differently than on {}.",
               status_.recording->system, std::string(os::system_name())),
          palette::warning);
    }
  }
}

void ReplayPage::show_escapes(Ui& ui, Stack& stack) {
  const std::vector<Escape>& escapes = status_.recording->escapes;
  stack.divider();
  stack.heading(Text("Escapes: {}", with_thousands(std::ssize(escapes))));
  stack.paragraph(translated(
      escapes.empty()
          ? "No body crossed a wall in this recording."
          : "Click one to see the body before and after the step that took it through the wall."));
  for (std::size_t i = 0; i < escapes.size(); ++i) {
    const Escape& escape = escapes[i];
    Rect line = stack.row(ui.px(24), ui.px(2));
    if (!ImGui::IsRectVisible(line.min, line.max)) continue;
    const Hit hit = ui.hit("escape", std::to_string(i + 1), line);
    const bool chosen = escape_ && escape_->step == escape.step && escape_->place == escape.place;
    if (chosen || hit.hovered)
      ui.rounded(line, chosen ? faded(palette::escape, 0.25F) : palette::control);
    line = line.inset(ui.gap(), 0);
    ui.flow(line, Text("{:.2f} s", end_of_step_s(escape.step)), TextStyle::body, palette::text);
    ui.text(
        line,
        stack.narrow()
            ? Text("{:.1f} m/s, {:.0f} ms", escape.speed_m_s, to_ms(escape.step_length))
            : Text("{:.1f} m/s, step of {:.0f} ms", escape.speed_m_s, to_ms(escape.step_length)),
        TextStyle::small, palette::muted, Align::right);
    if (hit.clicked) go_to(escape);
  }
}

void ReplayPage::show_scrubber(Ui& ui, Rect rect) {
  if (ui.phone()) speed_control(ui, rect.cut_bottom(ui.px(32)), speed_);
  Rect line = rect.cut_bottom(ui.px(ui.phone() ? 24 : 28));
  if (!ui.phone()) speed_control(ui, line.cut_right(ui.px(290), ui.pad()), speed_);
  ui.flow(line, Text("{:.2f} of {:.2f} s", end_of_step_s(target_), ends_s_.back()),
          TextStyle::strong, palette::text);
  ui.flow(line, Text("step {} of {}", with_thousands(target_), with_thousands(last_step())),
          TextStyle::body, palette::muted);
  if (std::abs(status_.snapshot->step - target_) > 10) {
    ui.text(line, Text("  Simulating up to it: step {}", with_thousands(status_.working_at)),
            TextStyle::body, palette::warning);
  }

  const double total_s = std::max(ends_s_.back(), 1e-9);
  const Rect marks = rect.cut_top(ui.gap()).inset(ui.px(7), 0);
  float last_x = 0;
  for (const Escape& escape : status_.recording->escapes) {
    const float x = std::round(
        marks.min.x + marks.width() * static_cast<float>(end_of_step_s(escape.step) / total_s));
    if (std::exchange(last_x, x) != x)
      ui.fill({{x - 1, marks.min.y}, {x + 1, marks.max.y}}, palette::escape);
  }
  const Rect track = rect.cut_top(ui.px(18));
  if (const auto share =
          slider(ui, track, "replay", end_of_step_s(target_) / total_s, palette::simulator)) {
    go_to(std::ranges::lower_bound(ends_s_, *share * total_s) - ends_s_.begin());
  }
  ui.tooltip(track, "Drag to any moment; the marks above are escapes.");
}

void ReplayPage::draw(Ui& ui, SceneRenderer& renderer) {
  if (!status_.snapshot) return;
  const Snapshot& snapshot = *status_.snapshot;
  const bool at_escape =
      escape_ && (snapshot.step == escape_->step - 1 || snapshot.step == escape_->step);
  if (at_escape && !std::exchange(framed_, true)) {
    camera_.focus(escape_->place,
                  snapshot.bounds.outer_half().y /
                      std::max(length(escape_->after.position - escape_->before.position), 1.6F));
  }
  scene_.draw(ui, renderer, {&snapshot}, false);
  if (!at_escape || escape_->form >= snapshot.geometry->forms.size()) return;  // another scene's
  const Clip clip(ui, scene_.projection().viewport);
  draw_crossing(ui, *escape_, *snapshot.geometry, scene_.projection());
  ui.landmarks.state("crossing", std::to_string(escape_->step));
}

}  // namespace looplab
