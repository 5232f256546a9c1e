// A simulation that is played step by step, with no loop around it.
#pragma once

#include "engine/scene/scene_edits.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sim/simulation.hpp"

namespace looplab::test {

inline InputChange key(std::string_view name, int percent) {
  return {input_named(name).value(), static_cast<std::uint8_t>(percent)};
}

struct PlayedScene {
  explicit PlayedScene(std::shared_ptr<const Scene> start, EngineKind engine = EngineKind::box2d,
                       Rules rules = Rules::current)
      : scene(std::move(start)),
        hz(scene->settings.hz),
        simulation(scene, on(engine), probe, {rules}) {}

  void press(std::string_view name, int percent = 100) {
    simulation.apply(ReadInput{{key(name, percent)}});
  }
  void release(std::string_view name) { press(name, 0); }
  void tap(std::string_view name) { simulation.apply(ReadInput{{key(name, 100), key(name, 0)}}); }
  void run(double seconds) {
    for (long step = std::max(std::lround(seconds * hz), 1L); step > 0; --step)
      simulation.step(Seconds(1 / hz));
  }
  void edit(const std::function<void(Scene&)>& change) {
    Scene next = *scene;
    change(next);
    simulation.apply(EditScene{scene = checked(next)});
  }

  /// A quantity by its key.
  double read(Subject subject, std::string_view name) const {
    const auto all = quantities_of(subject.kind);
    const Quantity quantity{
        subject,
        static_cast<std::size_t>(std::ranges::find(all, name, &QuantityAbout::key) - all.begin())};
    QuantityReadings readings;
    simulation.read({&quantity, 1}, readings);
    return readings.values[0];
  }
  double body(int id, std::string_view name) const { return read({Subject::Kind::body, id}, name); }
  double joint(int id, std::string_view name) const {
    return read({Subject::Kind::joint, id}, name);
  }

  /// Of all sensors of that name.
  std::int64_t entries(std::string_view name) const {
    Snapshot snapshot;
    simulation.write(snapshot);
    std::int64_t sum = 0;
    for (const auto& [place, count] : snapshot.sensors)
      sum += scene->bodies[place].sensor.value().name == name ? count : 0;
    return sum;
  }

  Settings on(EngineKind engine) const {
    Settings settings = scene->settings;
    settings.engine = engine;
    return settings;
  }

  Probe probe;
  std::shared_ptr<const Scene> scene;
  double hz;
  Simulation simulation;
};

}  // namespace looplab::test
