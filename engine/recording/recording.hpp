// A run as all that is needed to repeat it: the scene, the settings, and what happened in order.
// docs/recordings.md describes the file.
#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "engine/physics/rules.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

struct RecordedCommand {
  std::int64_t step = 0;  ///< it was applied just before this step
  Command command;
};

struct RecordedStep {
  std::int64_t step = 0;  ///< from 1
  Seconds length{};
  std::uint64_t hash = 0;  ///< of the state after it
};

using Recorded = std::variant<RecordedCommand, RecordedStep, Escape>;

struct Recording {
  std::string made_by;  ///< version and build
  std::shared_ptr<const Scene> scene;
  Settings settings;
  std::vector<RecordedCommand> commands;
  std::vector<RecordedStep> steps;
  std::vector<Escape> escapes;
  bool cut_off = true;  ///< it lacks the line that ends a recording
  Rules rules = Rules::current;
  /// Of the build that made it. Recordings 1 and 2 do not say, and all come from Box2D 2.4.
  std::map<EngineKind, std::string> engine_versions{{EngineKind::box2d, "2.4"}};
  /// That it was made on. Those that do not say come from Linux.
  std::string system = "Linux";
};

/// Why this build cannot replay it exactly, if it uses an engine of which this has another version.
struct EngineMismatch {
  std::string recorded;  ///< "Box2D 2.4.1"
  std::string here;
};
std::optional<EngineMismatch> engine_mismatch(const Recording& recording);
/// If so, a turning body may soon differ: each C library rounds sines and cosines in its own way.
bool is_from_another_system(const Recording& recording);

inline constexpr std::string_view recording_format = "looplab-recording";
inline constexpr int recording_version = 4;
inline constexpr std::string_view recording_ending = ".looprec";

/// Turns a run into the lines of a file.
class RecordingEncoder {
 public:
  /// Appends the first line.
  RecordingEncoder(const Scene& scene, const Settings& settings, std::string& text);

  void add(const Recorded& event, std::string& text);
  std::string last_line() const;

 private:
  Settings settings_;
  std::string source_;  ///< of the scene as it now is
  std::int64_t steps_ = 0;
};

/// A file that was cut off is read as far as it goes. Throws `bad_file`, naming the line.
Recording read_recording(std::istream& input, const std::string& origin);
Recording load_recording(const std::string& path);

}  // namespace looplab
