#include "app/ui/plots/input_journey.hpp"

namespace looplab {

// It runs along the upper part of each lane, which leaves the names of the stages clear.
std::array<Vec2, 8> InputJourney::path(const TimelineLanes& lanes) const {
  const auto at = [&](Time time, Lane lane) {
    const Rect& rect = lanes.or_main(lane);
    return Vec2{lanes.x_of(time), std::round(rect.min.y + rect.height() * 0.12F)};
  };
  return {at(read, Lane::main),
          at(route.step_began, world),
          at(route.published, world),
          at(route.fetched, Lane::main),
          at(route.submitted, Lane::main),
          at(route.gpu_began, Lane::gpu),
          at(route.gpu_ended, Lane::gpu),
          at(shown, Lane::display)};
}

void InputJourney::draw(Ui& ui, const TimelineLanes& lanes) const {
  const std::array corners = path(lanes);
  // A wider line of the ground's colour keeps it clear of whatever it crosses.
  for (const auto& [colour, width] : {std::pair<Colour, float>{palette::card, ui.stroke(4.5F)},
                                      {journey_pen().colour, ui.stroke(2)}}) {
    for (std::size_t i = 1; i < corners.size(); ++i)
      ui.canvas().AddLine(corners[i - 1], corners[i], colour, width);
    for (const Vec2 end : {corners.front(), corners.back()})
      ui.canvas().AddCircleFilled(end, width / 2 + ui.px(3), colour);
  }

  const Text label("input shown after {:.1f} ms", to_ms(shown - read));
  const Vec2 size{ui.text_width(label, TextStyle::small) + ui.pad(), ui.px(17)};
  const float beside = ui.px(10) + size.x / 2;
  const Vec2 end = corners.back();
  const bool fits_after = end.x + beside + size.x / 2 <= lanes.area.max.x;
  const Rect tag = Rect::around({end.x + (fits_after ? beside : -beside), end.y}, size);
  ui.rounded(tag, palette::text);
  ui.text(tag, label, TextStyle::small, palette::stage, Align::centre);
  ui.landmarks.state("followed input", label.english());
}

}  // namespace looplab
