#include "engine/figure/figure.hpp"

#include <algorithm>

namespace looplab {

void Figure::add(Form form, const Pen& pen, std::initializer_list<Point> points) {
  auto found = std::ranges::find_if(series, [&](const Series& each) {
    return each.name.english() == pen.name.english() && each.form == form &&
           each.colour == pen.colour && each.stroke == pen.stroke;
  });
  if (found == series.end())
    found = series.insert(found, {Text(pen.name), form, pen.colour, pen.stroke});
  found->points.insert(found->points.end(), points);
}

Figure::Scale scale_of(const Axis& axis, TextView name, Labeller label) {
  Figure::Scale scale{axis, Text(name)};
  for (int i = 0; i < axis.tick_count(); ++i)
    scale.ticks.push_back({axis.tick(i), label(axis.tick(i))});
  return scale;
}

}  // namespace looplab
