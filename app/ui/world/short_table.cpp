#include "app/ui/world/short_table.hpp"

#include "engine/meter/csv_line.hpp"

namespace looplab {

std::string short_table(const History& history) {
  bool all_measured = true;
  for (std::size_t i = 0; i < history.size(); ++i)
    all_measured = all_measured && history[i].basis == "measured";

  std::string text;
  const auto add_line = [&](CsvLine::Part part, const History::Sample& sample) {
    CsvLine line(text, part);
    line.number("time_s", sample.time_s, 2);
    line.plain("mode", Settings{.mode = sample.mode}.loop().name);
    line.count("overload", sample.overload);
    line.count("objects", sample.objects);
    line.number("main_fps", sample.main_fps, 2);
    line.number("sim_fps", sample.sim_fps, 2);
    line.number("realtime_factor", sample.realtime_factor, 3);
    line.number("escaped", sample.escaped, 0);
    if (!all_measured) line.text("basis", sample.basis);
    line.end();
  };
  add_line(CsvLine::Part::header, {});
  for (std::size_t i = 0; i < history.size(); ++i) add_line(CsvLine::Part::values, history[i]);
  return text;
}

}  // namespace looplab
