// Numbers are written with as many digits as it takes to read them back exactly.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "engine/core/json.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/core/version.hpp"
#include "engine/os/machine.hpp"
#include "engine/recording/recording.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

/// As a JSON object: all of them, or only those that differ from `before`.
std::string settings_json(const Settings& settings, const Settings* before) {
  std::string members;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(settings);
    if (before != nullptr && value == setting.get(*before)) continue;
    members +=
        fmt::format("{}\"{}\":{}", members.empty() ? "" : ",", setting.name, setting.json(value));
  }
  return '{' + members + '}';
}

/// All of them, as the run may switch.
std::string engine_versions_json() {
  const std::vector<std::string_view>& names = setting_named("engine").choices;
  std::string members;
  for (std::size_t i = 0; i < names.size(); ++i) {
    members += fmt::format("{}\"{}\":{}", i == 0 ? "" : ",", names[i],
                           json_string(about(static_cast<EngineKind>(i)).version));
  }
  return '{' + members + '}';
}

/// The members that turn one text into the other. It cuts between lines, and so not in a character.
std::string splice_json(std::string_view before, std::string_view after) {
  const std::size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
  const std::size_t at = before.substr(0, same).rfind('\n') + 1;
  before.remove_prefix(at);
  after.remove_prefix(at);
  std::size_t same_end = 0;
  while (same_end < std::min(before.size(), after.size()) &&
         before[before.size() - 1 - same_end] == after[after.size() - 1 - same_end])
    ++same_end;
  const std::size_t kept =
      before.size() - std::min(before.find('\n', before.size() - same_end), before.size());
  return fmt::format(R"("at":{},"remove":{},"insert":{})", at, before.size() - kept,
                     json_string(after.substr(0, after.size() - kept)));
}

/// Every float is exactly a double, which is what the reader parses.
double exact(float value) { return value; }

}  // namespace

RecordingEncoder::RecordingEncoder(const Scene& scene, const Settings& settings, std::string& text)
    : settings_(settings), source_(scene.source) {
  text += fmt::format(R"({{"format":"{}","version":{},"made_by":{},"system":{},"engines":{},)"
                      R"("settings":{},"scene":{}}})"
                      "\n",
                      recording_format, recording_version,
                      json_string(fmt::format("Looplab {}, {}", version(), build_description())),
                      json_string(os::system_name()), engine_versions_json(),
                      settings_json(settings, nullptr), json_string(scene.source));
}

void RecordingEncoder::add(const Recorded& event, std::string& text) {
  const auto out = std::back_inserter(text);
  const auto command_members = Overloaded{
      [&](const Configure& change) {
        fmt::format_to(out, R"("configure","settings":{})",
                       settings_json(change.settings, &settings_));
        settings_ = change.settings;
      },
      [&](const LoadScene& load) {
        fmt::format_to(out, R"("scene","settings":{},"scene":{})",
                       settings_json(load.settings, &settings_), json_string(load.scene->source));
        settings_ = load.settings;
        source_ = load.scene->source;
      },
      [&](const EditScene& edit) {
        fmt::format_to(out, R"("edit",{},"foam_is_drawn":{})",
                       splice_json(source_, edit.scene->source), edit.foam_is_drawn);
        source_ = edit.scene->source;
      },
      [&](const SetTicks& set) {
        fmt::format_to(out, R"("ticks","name":{},"group":"{}","interval":{},"enabled":{})",
                       json_string(set.name), phase_name(static_cast<std::size_t>(set.state.group)),
                       to_seconds(set.state.interval), set.state.enabled);
      },
      [&](const EditFoam& request) {
        text += R"("foam","edits":[)";
        for (const FoamEdit& edit : request.edits) {
          text.append(&edit == request.edits.data() ? "" : ",")
              .append(foam_edit_json(edit.tamed()));
        }
        text += ']';
      },
      [&](const AdoptFoam& result) { fmt::format_to(out, R"("adopt","edits":{})", result.edits); },
      [&](const ReadInput& reading) {
        text += R"("input","changes":[)";
        for (const InputChange& change : reading.changes) {
          fmt::format_to(out, R"({}["{}",{}])", &change == reading.changes.data() ? "" : ",",
                         input_names.at(change.input), change.percent);
        }
        text += ']';
      },
      [&](const Reset&) { text += R"("reset")"; },
      [&](const Grab& grab) {
        fmt::format_to(out, R"("grab","body":[{},{}],"epoch":{},"anchor":[{},{}])", grab.body.index,
                       grab.body.generation, grab.epoch, exact(grab.anchor.x),
                       exact(grab.anchor.y));
      },
      [&](const Drag& drag) {
        fmt::format_to(out, R"("drag","target":[{},{}])", exact(drag.target.x),
                       exact(drag.target.y));
      },
      [&](const Release&) { text += R"("release")"; },
  };
  std::visit(
      Overloaded{
          [&](const RecordedCommand& recorded) {
            fmt::format_to(out, R"({{"before_step":{},"command":)", recorded.step);
            std::visit(command_members, recorded.command);
          },
          [&](const RecordedStep& step) {
            fmt::format_to(out, R"({{"step":{},"dt":{},"hash":"{:016x}")", step.step,
                           step.length.count(), step.hash);
            steps_ = step.step;
          },
          [&](const Escape& e) {
            fmt::format_to(
                out, R"({{"escape":[{},{}],"speed":{},"form":{},"from":[{},{},{}],"to":[{},{},{}])",
                e.place.x, e.place.y, e.speed_m_s, e.form, e.before.position.x, e.before.position.y,
                e.before.angle, e.after.position.x, e.after.position.y, e.after.angle);
          },
      },
      event);
  text += "}\n";
}

std::string RecordingEncoder::last_line() const { return fmt::format("{{\"end\":{}}}\n", steps_); }

}  // namespace looplab
