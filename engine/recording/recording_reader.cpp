#include <fmt/core.h>

#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"
#include "engine/recording/recording.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/setting.hpp"
#include "engine/sim/arena.hpp"

namespace looplab {
namespace {

constexpr int most = std::numeric_limits<int>::max();
constexpr double far_m = 1e30;

float coordinate(const Json& value, double limit = far_m) {
  return static_cast<float>(value.number(-limit, limit));
}

Vec2 read_point(const Json& value, double limit = far_m) {
  const auto pair = value.items(2, 2);
  return {coordinate(pair[0], limit), coordinate(pair[1], limit)};
}

Pose read_pose(const Json& value) {
  const auto parts = value.items(3, 3);
  return {{coordinate(parts[0]), coordinate(parts[1])}, coordinate(parts[2])};
}

std::uint32_t read_count(const Json& value) { return value.integer(0, most); }

ReadInput read_changes(const Json& list) {
  ReadInput reading;
  for (const Json& change : list.items(0, ReadInput::most_changes)) {
    const auto pair = change.items(2, 2);
    reading.changes.push_back({static_cast<Input>(pair[0].choice(input_names)),
                               static_cast<std::uint8_t>(pair[1].integer(0, 100))});
  }
  return reading;
}

Rules rules_of(int version) {
  if (version <= 2) return Rules::first;
  return version == 3 ? Rules::second : Rules::current;
}

class Reader {
 public:
  void read(const Json& line) {
    if (!recording.scene) {
      read_head(line);
    } else if (!recording.cut_off) {
      line.fail("there is more after the end of the recording");
    } else if (line.find("command") != nullptr) {
      recording.commands.push_back({expect_step(line.at("before_step"), 1), read_command(line)});
    } else if (const Json* place = line.find("escape")) {
      read_escape(line, read_point(*place));
    } else if (const Json* end = line.find("end")) {
      expect_step(*end, 0);
      recording.cut_off = false;
    } else {
      recording.steps.push_back({expect_step(line.at("step"), 1),
                                 Seconds(line.at("dt").number(1e-9, 1)),
                                 read_hash(line.at("hash"))});
    }
  }

  Recording recording;

 private:
  void read_head(const Json& head) {
    const int version = head.expect_format(recording_format, recording_version);
    recording.rules = rules_of(version);
    recording.made_by = head.at("made_by").string();
    if (const Json* system = head.find("system")) recording.system = printable(system->string());
    if (const Json* engines = head.find("engines")) {
      const std::vector<std::string_view>& names = setting_named("engine").choices;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (const Json* made_with = engines->find(names[i]))
          recording.engine_versions[static_cast<EngineKind>(i)] = made_with->string();
      }
    }
    read_settings(head.at("settings"), settings_);
    recording.settings = settings_;
    recording.scene = read_scene_text(head.at("scene"));
  }

  std::shared_ptr<const Scene> read_scene_text(const Json& value) {
    source_ = value.string();
    return parse_source(value);
  }

  std::shared_ptr<const Scene> parse_source(const Json& value) {
    try {
      auto scene = std::make_shared<const Scene>(read_scene(Json::parse({"its scene", source_})));
      forms_ = static_cast<int>(geometry_of(*scene).forms.size());
      return scene;
    } catch (const Error& problem) {
      value.fail(problem.what());
    }
  }

  /// Steps count up by one, so a line that was lost or doubled shows here.
  std::int64_t expect_step(const Json& number, int ahead) const {
    const std::int64_t wanted = std::ssize(recording.steps) + ahead;
    if (number.integer(0, most) != wanted)
      number.fail(fmt::format("expected {}; a line is missing or out of order", wanted));
    return wanted;
  }

  static std::uint64_t read_hash(const Json& value) {
    const std::string& text = value.string();
    std::uint64_t hash = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (problem != std::errc() || end != text.data() + text.size())
      value.fail("expected 16 hexadecimal digits");
    return hash;
  }

  Command read_command(const Json& line) {
    constexpr std::array<std::string_view, 11> names{"configure", "reset", "grab",  "drag",
                                                     "release",   "scene", "ticks", "foam",
                                                     "adopt",     "edit",  "input"};
    const std::string_view name = names.at(line.at("command").choice(names));
    if (name == "configure") {
      read_settings(line.at("settings"), settings_);
      return Configure{settings_};
    }
    if (name == "scene") {
      read_settings(line.at("settings"), settings_);
      return LoadScene{read_scene_text(line.at("scene")), settings_};
    }
    if (name == "ticks") {
      return SetTicks{line.at("name").string(),
                      {static_cast<TickGroup>(line.at("group").choice(tick_group_names)),
                       from_seconds(line.at("interval").number(0, longest_tick_interval_s)),
                       line.at("enabled").boolean()}};
    }
    if (name == "grab") {
      const auto body = line.at("body").items(2, 2);
      return Grab{{read_count(body[0]), read_count(body[1])},
                  read_point(line.at("anchor"), 1e4),
                  read_count(line.at("epoch"))};
    }
    if (name == "edit") {
      const int size = static_cast<int>(source_.size());
      const int at = line.at("at").integer(0, size);
      source_.replace(at, line.at("remove").integer(0, size - at), line.at("insert").string());
      return EditScene{parse_source(line.at("insert")), line.at("foam_is_drawn").boolean()};
    }
    if (name == "foam") {
      EditFoam request;
      for (const Json& edit : line.at("edits").items(0, FoamSpec::most_strokes))
        request.edits.push_back(read_foam_edit(edit));
      return request;
    }
    if (name == "input") return read_changes(line.at("changes"));
    if (name == "adopt") return AdoptFoam{line.at("edits").integer(0, most)};
    if (name == "drag") return Drag{read_point(line.at("target"))};
    return name == "reset" ? Command(Reset{}) : Command(Release{});
  }

  void read_escape(const Json& line, Vec2 place) {
    if (recording.steps.empty()) line.fail("an escape before the first step");
    recording.escapes.push_back(
        {.step = recording.steps.back().step,
         .place = place,
         .speed_m_s = coordinate(line.at("speed")),
         .step_length = recording.steps.back().length,
         .form = static_cast<std::uint16_t>(line.at("form").integer(0, forms_ - 1)),
         .before = read_pose(line.at("from")),
         .after = read_pose(line.at("to"))});
  }

  Settings settings_;
  std::string source_;
  int forms_ = 0;
};

/// Like std::getline, but it gives up at once on what cannot be a recording.
bool next_line(std::istream& input, std::string& line, const std::string& origin) {
  constexpr std::size_t longest_line = 2 * largest_text_file_mib << 20;  // a scene, with escapes
  line.clear();
  for (int c = input.get(); c != '\n'; c = input.get()) {
    if (c == std::istream::traits_type::eof()) return !line.empty();
    line += static_cast<char>(c);
    if (c == 0 || line.size() > longest_line)
      throw Error(ErrorCode::bad_file, origin + ": not a Looplab recording");
  }
  return true;
}

}  // namespace

Recording read_recording(std::istream& input, const std::string& origin) {
  Reader reader;
  std::string line;
  for (int number = 1; next_line(input, line, origin); ++number) {
    if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (number == 1 && line.find(recording_format) == std::string::npos) break;
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    std::optional<Json> json;
    try {
      json = Json::parse({origin, line, number});
    } catch (const Error&) {
      if (input.eof() && reader.recording.scene) break;  // cut off in mid-line
      throw;
    }
    reader.read(*json);
  }
  if (!reader.recording.scene)
    throw Error(ErrorCode::bad_file, origin + ": not a Looplab recording");
  return std::move(reader.recording);
}

bool is_from_another_system(const Recording& recording) {
  return recording.system != os::system_name();
}

std::optional<EngineMismatch> engine_mismatch(const Recording& recording) {
  for (const auto& [engine, version] : recording.engine_versions) {
    const auto chooses_it = [kind = engine](const RecordedCommand& recorded) {
      const Settings* next = settings_in(recorded.command);
      return next != nullptr && next->engine == kind;
    };
    if (recording.settings.engine != engine && std::ranges::none_of(recording.commands, chooses_it))
      continue;
    const EngineAbout& here = about(engine);
    if (here.version != version && !here.version.starts_with(version + '.'))
      return EngineMismatch{fmt::format("{} {}", here.name, printable(version)), here.title()};
  }
  return std::nullopt;
}

Recording load_recording(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw Error(ErrorCode::bad_file, fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  return read_recording(file, path);
}

}  // namespace looplab
