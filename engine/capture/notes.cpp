// The parts of analysis.hpp that say how a file was read.
#include <fmt/core.h>

#include "engine/capture/analysis.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

Text note_of_unit(const LoggedTime& time) {
  const Text source =
      time.column.empty() ? Text("The numbers") : Text("The values of {}", in_quotes(time.column));
  const Text reading =
      time.is_clock ? Text("{} were read as time stamps in {}.", source, translated(time.unit))
                    : Text("{} were read as frame times in {}.", source, translated(time.unit));
  return time.is_guessed ? Text("{} The unit is judged by their size.", reading) : reading;
}

}  // namespace

std::vector<Text> warnings_about(const Capture& capture) {
  std::vector<Text> warnings;
  const auto add_if = [&](bool holds, const Text& warning) {
    if (holds) warnings.push_back(warning);
  };
  add_if(capture.is_sampled(),
         Text("Its rows are samples and not frames. The frame rate is an estimate, and the lows, "
              "the high percentiles and the stutter cannot be known."));
  add_if(capture.may_be_sampled, Text("With no elapsed column, its rows could be samples and not "
                                      "frames. If so, the lows are too high."));
  add_if(capture.cut_line > 0,
         Text("The last row, on line {}, was cut short and is left out.", capture.cut_line));
  add_if(capture.untimed_rows > 0,
         Text("Rows with no frame time are left out: {}, from line {} on.",
              with_thousands(capture.untimed_rows), capture.first_untimed_line));
  add_if(capture.odd_cells > 0,
         Text("Cells with no possible value count as unknown: {}. The first is {} on line {}.",
              with_thousands(capture.odd_cells), capture.first_odd_column, capture.first_odd_line));
  add_if(capture.uptime_was_left_out,
         Text("The first row holds the computer's uptime and no frame time, so it is left out."));
  add_if(capture.logged_time && capture.figures.main_fps > 20'000,
         Text("No game is that fast. Check that the column's name has the right unit."));
  add_if(capture.process_was_ignored,
         Text("The file names no process, so there was none to choose."));
  add_if(capture.has_mended_name, Text("A name in this file is not UTF-8, so some of its letters "
                                       "are replaced. The figures are not affected."));
  return warnings;
}

std::vector<Text> notes_about(const Capture& capture) {
  std::vector<Text> notes;
  const auto say = [&](const Text& sentence) { notes.push_back(sentence); };
  if (capture.choice.is_part()) {
    say(Text("Only the part from {:.2f} to {:.2f} s counts.", to_seconds(capture.start),
             to_seconds(capture.start + capture.length)));
  }
  if (capture.logged_time && capture.logged_time->column != "frame_ms")
    notes.push_back(note_of_unit(*capture.logged_time));
  if (capture.runs > 1) say(Text("Its {} runs are joined into one.", capture.runs));
  if (capture.processor_is_derived)
    say(Text("The processor time is the frame time less the time in the last present."));
  if (capture.warmup_rows > 0) say(Text("The run's warm-up is left out, as in its own summary."));
  return notes;
}

std::string note_of_others(const Capture& capture) {
  constexpr std::size_t most_listed = 10;
  if (capture.others.empty()) return {};
  const auto with_frames = [](const SwapChain& chain) {
    return fmt::format("{}, {}", chain.title(), count_of(chain.frames, "frame", "frames"));
  };
  const bool has_most = std::ranges::all_of(capture.others, [&](const SwapChain& other) {
    return other.frames <= capture.chosen.frames;
  });
  std::string note = fmt::format("Took {}{}. The file also has: ", with_frames(capture.chosen),
                                 has_most ? ", which is the most" : "");
  for (std::size_t i = 0; i < std::min(capture.others.size(), most_listed); ++i)
    note += (i > 0 ? "; " : "") + with_frames(capture.others[i]);
  if (capture.others.size() > most_listed)
    note += fmt::format("; and {} more", capture.others.size() - most_listed);
  return note + ". --process chooses by name, process id or swap chain.";
}

}  // namespace looplab
