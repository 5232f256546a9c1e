// Three buffers that change hands between the simulator, the middle and the main thread.
#include <algorithm>

#include "app/ui/lessons/diagrams.hpp"

namespace looplab {
namespace {

Text caption_of(const BufferPlaces& places) {
  using enum BufferPlaces::Move;
  const auto& [writing, between, reading] = places.buffers;
  if (places.move == publish)
    return Text("The simulator has written snapshot {} into {}, and trades it for {}.",
                between.snapshot.value_or(0), between.letter, writing.letter);
  if (places.move == publish_over_unread)
    return Text(
        "The simulator trades {} for {}. No frame took snapshot {} in time, so it is skipped.",
        between.letter, writing.letter, writing.snapshot.value_or(0));
  if (places.move == take)
    return Text("A frame begins. The main thread trades {} for {}, and draws snapshot {}.",
                between.letter, reading.letter, reading.snapshot.value_or(0));
  if (places.move == take_back)
    return Text(
        "A frame begins, and trades without checking. It gets {} back, and draws snapshot {} "
        "again.",
        reading.letter, reading.snapshot.value_or(0));
  return Text("A frame begins. Nothing new is waiting, so it draws snapshot {} again.",
              reading.snapshot.value_or(0));
}

/// Where the buffer that is now at `place` was before the move.
std::size_t came_from(std::size_t place, BufferPlaces::Move move) {
  if (move == BufferPlaces::Move::keep) return place;
  const std::size_t trader =
      move >= BufferPlaces::Move::take ? BufferPlaces::main : BufferPlaces::simulator;
  return place == trader ? BufferPlaces::middle : place == BufferPlaces::middle ? trader : place;
}

void draw_buffer(const Ui& ui, Rect rect, const BufferPlaces::Buffer& buffer, bool is_newest) {
  ui.rounded(rect, is_newest ? palette::touched : palette::hovered);
  const Colour ink = is_newest ? palette::stage : palette::text;
  rect = rect.inset(ui.gap(), 0);
  ui.flow(rect, Text("{}", buffer.letter), TextStyle::title, ink);
  if (ui.phone()) {
    if (buffer.snapshot)
      ui.text(rect, Text("{}", *buffer.snapshot), TextStyle::small, ink, Align::right);
    return;
  }
  ui.text(rect, buffer.snapshot ? Text("snapshot {}", *buffer.snapshot) : Text("an old snapshot"),
          TextStyle::small, ink, Align::right);
}

}  // namespace

bool buffer_diagram(Ui& ui, Rect rect, const FrameRun& run, double time_s) {
  constexpr double move_lasts_s = 2;
  const double moves = time_s / move_lasts_s;
  const std::optional<BufferPlaces> places =
      BufferPlaces::after(run, static_cast<std::size_t>(moves));
  if (!places) return false;
  const auto arrived = static_cast<float>(std::min((moves - std::floor(moves)) / 0.35, 1.0));

  const Text caption = caption_of(*places);
  const Rect foot = rect.cut_bottom(ui.px(ui.phone() ? 30 : 20), ui.px(2));
  if (ui.phone()) {
    ui.paragraph(foot, caption, TextStyle::small, palette::text);
  } else {
    ui.text(foot, caption,
            ui.text_width(caption) <= foot.width() ? TextStyle::body : TextStyle::small,
            palette::text, Align::centre);
  }

  std::array<TextView, 3> owners{
      "The simulator writes here",
      translated(places->unread ? "In the middle, not yet read" : "In the middle, free"),
      "The main thread draws from here"};
  if (ui.phone())
    owners = {"Simulator", translated(places->unread ? "Not yet read" : "Free"), "Main thread"};
  const std::array<Colour, 3> colours{palette::simulator, palette::muted, palette::main};
  std::array<Rect, 3> seats;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    Rect column = rect.column(i, seats.size(), ui.gap());
    ui.text(column.cut_top(ui.px(16), ui.px(2)), owners[i], TextStyle::small, colours[i],
            Align::centre);
    seats[i] =
        Rect::around(column.centre(), {std::min(column.width(), ui.px(180)), column.height()});
    ui.canvas().AddRect(seats[i].min, seats[i].max, colours[i], ui.px(7), 0, ui.px(2));
  }
  const std::size_t newest =
      std::ranges::max_element(places->buffers, {}, &BufferPlaces::Buffer::snapshot) -
      places->buffers.begin();
  for (const bool on_top : {false, true}) {
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if ((i == newest) != on_top) continue;
      const Vec2 from = seats.at(came_from(i, places->move)).centre();
      const Rect token = Rect::around(from + (seats[i].centre() - from) * arrived, seats[i].size());
      draw_buffer(ui, token.inset(ui.tight()), places->buffers[i], on_top);
    }
  }
  return true;
}

}  // namespace looplab
