#include "app/ui/world/play_bar.hpp"

#include "app/ui/kit/key_cap.hpp"

namespace looplab {
namespace {

InputSet keys_among(const InputSet& inputs) {
  InputSet keys;
  each_input(inputs, [&](Input input) { keys[input] = !is_on_controller(input); });
  return keys;
}

/// Large keys for fingers, cut off the bottom of `stage`.
void show_screen_keys(Ui& ui, Rect& stage, const InputSet& bound, const InputSet& held) {
  const InputSet keys = keys_among(bound).any() ? keys_among(bound) : bound;
  const Rect row = stage.cut_bottom(ui.px(ui.phone() ? 52 : 72)).inset(ui.gap(), ui.tight());
  std::size_t count = 0;
  each_input(keys, [&](Input input) {
    const Rect key = row.column(count++, keys.count(), ui.px(6));
    ui.rounded(key, held[input] ? palette::simulator : palette::hovered);
    ui.text(key, cap_text(input), TextStyle::strong, held[input] ? palette::stage : palette::text,
            Align::centre);
    ui.landmarks.place("key", input_names.at(input), key);
    ui.player.screen_keys.push_back({input, key});
  });
}

void show_caps(Ui& ui, Rect& rest, const InputSet& bound, const InputSet& held) {
  const PlayerState& player = ui.player;
  const InputSet keys = keys_among(bound);
  bool cut_short = false;
  each_input(player.has_controller || keys.none() ? bound : keys | held, [&](Input input) {
    cut_short = cut_short || cap_width(ui, input) + ui.px(16) > rest.width();
    if (cut_short) return;
    draw_cap(ui, rest.cut_left(cap_width(ui, input), ui.tight()).inset(0, ui.px(2)), input,
             held[input]      ? palette::simulator
             : player.playing ? palette::hovered
                              : palette::card,
             held[input]      ? palette::stage
             : player.playing ? palette::text
                              : palette::muted);
  });
  if (cut_short) ui.text(rest, verbatim("…"), TextStyle::small, palette::muted);
}

}  // namespace

void play_bar(Ui& ui, Rect& stage, const Snapshot& shown, TextView tally,
              std::vector<Action>& actions) {
  const InputSet& bound = shown.geometry->bound;
  if (bound.none()) return;
  ui.player.offered = bound;
  const bool playing = ui.player.playing;
  Rect bar = stage.cut_top(ui.px(ui.compact() ? 44 : 38));
  ui.fill(bar.cut_bottom(ui.px(2)), playing ? palette::simulator : palette::card);
  bar = bar.inset(ui.gap(), ui.tight());

  const Button start{"Play game", "Give the keys on the right to the scene, and let it run.",
                     Icon::play, shortcut_for(Action::toggle_play).key_name, true};
  const Button stop{"Stop (Esc)", "Give the keys back to the shortcuts.", Icon::stop, "Esc"};
  const float width = std::max(button_width(ui, start), button_width(ui, stop));
  if (button(ui, bar.cut_left(width, ui.gap()), playing ? stop : start))
    actions.push_back(Action::toggle_play);

  const bool has_screen_keys = playing && ui.by_touch();
  if (has_screen_keys) show_screen_keys(ui, stage, bound, shown.held);

  if (!tally.empty()) {
    const Rect room = bar.cut_right(ui.text_width(tally, TextStyle::small) + 1, ui.gap());
    ui.text(room, tally, TextStyle::small, palette::text, Align::right);
    ui.tooltip(room,
               "Since the last reset or change. No step saw a lost press; several steps acted on a "
               "doubled one.");
  }
  ui.landmarks.state("presses", tally.english());
  std::string all;
  each_input(bound, [&](Input input) {
    all.append(all.empty() ? "" : "   ").append(cap_text(input).english());
  });
  ui.tooltip(bar, Text("While you play, these go to the scene and not to the shortcuts: {}", all));
  if (!has_screen_keys) show_caps(ui, bar, bound, shown.held);
}

void held_keys_bar(Ui& ui, Rect& stage, const Snapshot& shown) {
  if (shown.geometry->bound.none()) return;
  Rect bar = stage.cut_top(ui.px(36)).inset(ui.gap(), ui.tight());
  show_caps(ui, bar, shown.geometry->bound, shown.held);
}

Text press_tally(const Progress& now, const Progress& before) {
  const std::int64_t presses = now.presses - before.presses;
  if (presses == 0) return {};
  return Text("{}, {} lost, {} doubled",
              presses == 1 ? Text("1 press") : Text("{} presses", presses),
              now.lost_presses - before.lost_presses, now.doubled_presses - before.doubled_presses);
}

}  // namespace looplab
