// How many bodies each engine holds at 60 steps a second. A build has one Box2D, so set
// LOOPLAB_OTHER to the program of a build with the other to measure all three in one run.
#include <fmt/core.h>

#include <cstdlib>

#include "engine/core/json.hpp"
#include "engine/os/machine.hpp"
#include "engine/scene/scene_edits.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/files.hpp"

namespace looplab::bench {
namespace {

constexpr int most_bodies = 20'000;
constexpr double step_budget_ms = 1000.0 / 60;

/// A pile has continuous collision on, as any new scene does, in each engine that has it.
enum class Load { crowd, pile, pile_without_ccd };
constexpr std::array load_names{"the crowd", "a pile", "a pile, ccd off"};

struct Contender {
  std::string name;
  std::vector<std::string> command;  ///< all but the scene and the limits
};

std::string output_of(const std::vector<std::string>& command) {
  const test::Outcome outcome = test::Process(command).wait();
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome.out;
}

std::vector<Contender> contenders() {
  std::vector<Contender> all;
  std::vector<std::string> programs{LOOPLAB_PROGRAM};
  if (const char* other = std::getenv("LOOPLAB_OTHER")) programs.emplace_back(other);
  for (const std::string& program : programs) {
    const Json summary =
        Json::parse({program, output_of({program, "run", "--steps", "0", "--json"})});
    const std::string name = "Box2D " + summary.at("engine_version").string();
    all.push_back({name, {program, "run"}});
    const int cores = std::min(static_cast<int>(os::usable_cores()), most_workers);
    if (name.starts_with("Box2D 3") && cores > 1) {
      all.push_back({fmt::format("{} on {} threads", name, cores),
                     {program, "run", "--solver-threads", std::to_string(cores)}});
    }
  }
  all.push_back(
      {about(EngineKind::chipmunk).title(), {LOOPLAB_PROGRAM, "run", "--engine", "chipmunk"}});
  return all;
}

/// The contact scene's triangles and squares, dropped in 20 layers into a box as wide as they need.
/// None may sleep, or the pile would soon cost nothing.
Scene pile_of(int bodies, bool ccd) {
  constexpr int layers = 20;
  constexpr float pitch = 0.6F;
  const int columns = (bodies + layers - 1) / layers;
  Scene scene{.sleep = false, .settings = {.ccd = ccd, .wall_m = 1}};
  scene.bounds.size = {pitch * static_cast<float>(columns + 1), pitch * (layers + 1)};
  const std::vector<Shape> shapes = load_scene("contact")->crowd->shapes;
  for (int i = 0; i < bodies; ++i) {
    const int layer = i / columns;
    const Vec2 cell{static_cast<float>(i % columns) + (layer % 2 == 0 ? 0.75F : 1.25F),
                    static_cast<float>(layer) + 0.5F};
    scene.bodies.push_back({.pose = {cell * pitch - scene.bounds.size * 0.5F},
                            .shapes = {shapes[i % shapes.size()]},
                            .id = i + 1});
  }
  return scene;
}

/// The median of a second's whole steps, once the bodies have mixed or settled.
double step_ms(const Contender& contender, Load load, int bodies) {
  const test::TempDir dir;
  std::vector<std::string> command = contender.command;
  if (load != Load::crowd) {
    command.push_back(dir.write("pile.json", scene_text(pile_of(bodies, load == Load::pile))));
  } else {
    command.insert(command.end(), {"contact", "--objects", std::to_string(bodies)});
  }
  command.insert(command.end(), {"--mode", "single", "--step", "fixed", "--fps", "0", "--steps",
                                 "180", "--frames-csv", dir / "frames.csv", "--json"});
  if (Json::parse({"its summary", output_of(command)}).at("escaped").integer(0, bodies) >
      bodies / 100)
    throw std::runtime_error(contender.name + " lost its bodies");
  const std::vector<double> ms =
      test::Csv(test::contents_of(dir / "frames.csv")).numbers("frame_ms");
  return median({ms.end() - 60, ms.end()});
}

void capacity(benchmark::State& state) {
  const auto load = static_cast<Load>(state.range(0));
  const std::string where = load_names.at(state.range(0));
  const std::vector<Contender> all = contenders();
  // Each trial aims at the budget from the last. The contenders take turns, and the answer is the
  // median of the last three aims.
  std::vector<std::vector<double>> aims(all.size(), {4000});
  for ([[maybe_unused]] auto pass : state) {
    for (int trial = 0; trial < 5; ++trial) {
      for (std::size_t i = 0; i < all.size(); ++i) {
        const double ms = step_ms(all[i], load, static_cast<int>(aims[i].back()));
        // The cost grows a little faster than the count.
        const double next = aims[i].back() * std::pow(step_budget_ms / ms, 0.85);
        aims[i].push_back(std::clamp<double>(std::round(next), 100, most_bodies));
      }
    }
  }
  Measured best;
  std::optional<Measured> baseline;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Measured held{all[i].name, median({aims[i].end() - 3, aims[i].end()})};
    check(fmt::format("bodies in {}: {}", where, held.name), held.value, 0, no_limit);
    if (held.value > best.value) best = held;
    if (held.name.starts_with("Box2D 2")) baseline = held;
  }
  // Only Box2D 3 is that much faster in a pile, so without it that ratio is reported but not
  // checked.
  const bool has_box2d3 = std::ranges::any_of(
      all, [](const Contender& contender) { return contender.name.starts_with("Box2D 3"); });
  const double least = load == Load::crowd ? 1.5 : load == Load::pile && has_box2d3 ? 3 : 0;
  if (baseline) ratio("the best engine in " + where, best, *baseline, "bodies", least);
}
BENCHMARK(capacity)->DenseRange(0, 2)->Apply(once);

}  // namespace
}  // namespace looplab::bench
