#include <fstream>

#include <SDL.h>
#include <fmt/core.h>
#include <malloc.h>
#include "app/cli/run_files.hpp"
#include "app/render/body_mesh.hpp"
#include "app/ui/shell/main_window.hpp"
#include "app/ui/shell/page_numbers.hpp"
#include "tests/bench/bench.hpp"

namespace looplab::bench {
namespace {

double resident_mb() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmRSS:") {
  }
  double kib = 0;
  status >> kib;
  return kib * 1024 / 1e6;
}

struct WindowRun {
  Figures figures;
  int draw_calls;
  std::int64_t steady_allocations;
  double resident_mb;
};

/// The real window at 1280x720, warmed up for 2 s.
struct OpenWindow {
  explicit OpenWindow(const Settings& settings, const WindowOptions& options = {},
                      const std::shared_ptr<const Scene>& scene = load_scene("contact"))
      : runner(scene, settings),
        display(window, runner, files.measurements, *files.recording, loads, background, options) {
    run_for(2s);
  }

  /// Returns the processor time of all threads, as a percentage of one core.
  double run_for(Duration duration) {
    const RealClock wall;
    const double before = process_cpu_ms();
    while (wall.now() < duration) display.frame();
    return 100 * (process_cpu_ms() - before) / to_ms(wall.now());
  }

  Window window{"Looplab benchmark", {}};
  Runner runner;
  RunFiles files{{}, runner, MeasurementWriter::History::keep};
  LoadsInUse loads;
  Background background;
  MainWindow display;
};

WindowRun run_window(int objects, Mode mode, Duration duration, const WindowOptions& options = {}) {
  Settings settings = contact_settings(objects);
  settings.mode = mode;
  OpenWindow open(settings, options);
  const std::int64_t before = allocations();
  open.run_for(duration);
  const std::int64_t steady = allocations() - before;
  return {open.runner.finish().figures, open.display.draw_calls(), steady, resident_mb()};
}

void window_at_1080_objects(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    ::malloc_trim(0);  // what earlier benchmarks have freed is not the window's
    const WindowRun full = run_window(1080, Mode::multi, 10s);
    state.counters["frame_work_ms"] = full.figures.timings[Timing::frame_work].mean_ms;
    state.counters["draw_calls"] = full.draw_calls;
    target(state, "window_fps", full.figures.main_fps, 59.7, 60.3);
    target(state, "resident_mb", full.resident_mb, 0, 250);
    target(state, "steady_allocations", static_cast<double>(full.steady_allocations), 0, 0);

    const WindowRun few = run_window(10, Mode::single, 2s);
    target(state, "single_mode_allocations", static_cast<double>(few.steady_allocations), 0, 0);
    target(state, "more_draw_calls_than_for_10", full.draw_calls - few.draw_calls, 0, 0);

    const test::TempDir preferences;
    PreferencesFile file(preferences.path());
    file.values.plot_tab = PlotTabs::code;
    file.save();
    const WindowRun code = run_window(10, Mode::multi, 2s, {.config_folder = preferences.path()});
    target(state, "code_tab_allocations", static_cast<double>(code.steady_allocations), 0, 0);

    const WindowRun japanese = run_window(10, Mode::multi, 2s, {.language = "ja"});
    target(state, "japanese_allocations", static_cast<double>(japanese.steady_allocations), 0, 0);
  }
}
BENCHMARK(window_at_1080_objects)->Apply(once);

/// 1,000 boxes and balls in a block around the origin, at rest.
std::shared_ptr<const Scene> block_of_bodies() {
  Scene scene{.gravity = {}, .bounds = {.size = {80, 45}}};
  for (int row = -12; row <= 12; ++row) {
    for (int column = -20; column < 20; ++column) {
      add_body(scene,
               {.pose = {{static_cast<float>(column), static_cast<float>(row)}},
                .shapes = {column % 2 == 0 ? Shape(make_box({0.9F, 0.9F})) : Circle{0.45F}}});
    }
  }
  return checked(scene);
}

/// On the Build page, with the events that a mouse would give.
void dragging_1000_bodies(benchmark::State& state) {
  const test::TempDir preferences;
  PreferencesFile file(preferences.path());
  file.values.page = build_page;
  file.save();
  for ([[maybe_unused]] auto pass : state) {
    OpenWindow open({}, {.config_folder = preferences.path(), .may_rest = false},
                    block_of_bodies());
    const auto send = [&](SDL_Event event) {
      SDL_PushEvent(&event);
      open.display.frame();
    };
    const auto fps_while = [&](const auto& frame) {
      constexpr int frames = 300;
      const RealClock wall;
      for (int i = 0; i < frames; ++i) frame(i);
      return frames / to_seconds(wall.now());
    };
    const double still = fps_while([&](int) { open.display.frame(); });

    constexpr int x = 545;  // the middle of the scene
    constexpr int y = 350;
    send({.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_A, SDLK_a, KMOD_LCTRL}}});
    send({.key = {.type = SDL_KEYUP, .keysym = {SDL_SCANCODE_A, SDLK_a}}});
    send({.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    send({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    const double dragging = fps_while(
        [&](int i) { send({.motion = {.type = SDL_MOUSEMOTION, .x = x + 10 + i % 100, .y = y}}); });
    send({.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x + 100, .y = y}});
    open.run_for(200ms);

    const auto before = block_of_bodies();
    int moved = 0;
    for (std::size_t i = 0; i < before->bodies.size(); ++i)
      moved += open.runner.scene().bodies[i].pose != before->bodies[i].pose ? 1 : 0;
    target(state, "bodies_moved", moved, 1000, 1000);
    ratio("frame rate with 1,000 bodies", {"dragged", dragging}, {"left alone", still}, "FPS",
          0.99);
  }
}
BENCHMARK(dragging_1000_bodies)->Apply(once);

void paused_window(benchmark::State& state) {
  for ([[maybe_unused]] auto pass : state) {
    OpenWindow open(contact_settings(1080));
    const double running = open.run_for(4s);
    open.runner.set_paused(true);
    open.run_for(2s);
    ratio("processor time, paused", {"paused", open.run_for(10s)}, {"running", running},
          "% of a core", 0, 0.02);
  }
}
BENCHMARK(paused_window)->Apply(once);

/// What the threads that write the history and the recording use, for each frame.
double writers_ms() {
  constexpr int frames = 240;
  Settings settings = contact_settings(1080);
  settings.mode = Mode::single;  // so that all other threads are theirs
  Runner runner(load_scene("contact"), settings, {.steps = frames});
  const RunFiles files({}, runner, MeasurementWriter::History::keep);
  const auto others_ms = [&] { return process_cpu_ms() - to_ms(runner.clock().thread_cpu_time()); };
  const double before = others_ms();
  runner.advance_to(never);
  return (others_ms() - before) / frames;
}

double probe_ms() {
  constexpr int count = 100'000;
  const RealClock clock;
  SampleRing<Span> ring(count);
  Probe probe(clock, [&](const Span& span) { ring.push(span); });
  const Time start = clock.now();
  for (int i = 0; i < count; ++i) const auto timed = probe.time(Stage::step);
  return to_ms(clock.now() - start) / count;
}

/// All that follows a present, which is the statistics and the plots' histories; the probes; and
/// the writers.
void cost_of_measuring(benchmark::State& state) {
  struct Watcher final : Observer {
    void on_frame(const FrameSample& frame, const Settings& /*settings*/) override {
      present = frame.present;
    }
    void on_span(const Span& /*span*/) override { ++spans; }
    Time present{};
    double spans = 0;
  };
  for ([[maybe_unused]] auto pass : state) {
    constexpr int frames = 600;
    const double writers = writers_ms();
    Watcher watcher;
    OpenWindow open(contact_settings(1080));
    open.runner.meter().add_observer(watcher);
    const Time start = open.runner.clock().now();
    Tally analysis;
    for (int frame = 0; frame < frames; ++frame) {
      open.display.frame();
      analysis.add(open.runner.clock().now() - watcher.present);
    }
    const double probes = watcher.spans / frames * probe_ms();
    state.counters["analysis_us"] = analysis.mean_ms() * 1000;
    state.counters["probes_us"] = probes * 1000;
    state.counters["writers_us"] = writers * 1000;
    ratio("measuring, as a share of a frame", {"measuring", analysis.mean_ms() + probes + writers},
          {"a frame", to_ms(watcher.present - start) / frames}, "ms", 0, 0.01);
  }
}
BENCHMARK(cost_of_measuring)->Apply(once);

/// From starting the process to its end, just after its first frame.
void first_frame(benchmark::State& state) {
  std::vector<double> ours;
  std::vector<double> bare;
  for ([[maybe_unused]] auto pass : state) {
    ours.push_back(ms_of({LOOPLAB_PROGRAM, "--steps", "0"}));
    bare.push_back(ms_of({"/proc/self/exe", std::string(bare_window_flag)}));
  }
  target(state, "first_frame_ms", median(ours), 0, 500);
  ratio("first frame", {"ours", median(ours)}, {"an empty window", median(bare)}, "ms");
}
BENCHMARK(first_frame)->Iterations(9)->Unit(benchmark::kMillisecond)->UseRealTime();

/// The usual way: a smooth fill and a smooth outline for each body.
void draw_each(ImDrawList& list, const Picture& picture, const Projection& projection) {
  for (const BodyView& body : picture.snapshot->bodies) {
    const Pose pose = picture.pose_of(body);
    const Vec2 turn = direction(pose.angle);
    std::array<ImVec2, Polygon::most_points> corners;
    int count = 0;
    for (const Vec2 point :
         std::get<Polygon>(picture.snapshot->geometry->forms[body.form][0]).points)
      corners[count++] = projection.to_window(pose.position + rotate(point, turn));
    list.AddConvexPolyFilled(corners.data(), count, faded(rgb(0x1FC497), 0.7F));
    list.AddPolyline(corners.data(), count, rgb(0x1FC497), ImDrawFlags_Closed, 1);
  }
}

void preparing_a_frame(benchmark::State& state) {
  Window window("Looplab benchmark", {});
  Gui gui(window);
  Settings settings = contact_settings(10'000);
  settings.mode = Mode::single;
  Runner runner(load_scene("contact"), settings, {.steps = 60});
  runner.advance_to(never);
  const Picture& picture = runner.picture();
  const Projection projection = Camera().project(picture.snapshot->bounds, {{}, window.size()});
  BodyMesh mesh;
  const RealClock clock;
  std::vector<double> ours;
  std::vector<double> each;
  for ([[maybe_unused]] auto pass : state) {
    gui.begin_frame(1);
    const Time start = clock.now();
    mesh.build(picture, projection);
    const Time built = clock.now();
    draw_each(*ImGui::GetBackgroundDrawList(), picture, projection);
    each.push_back(to_ms(clock.now() - built));
    ours.push_back(to_ms(built - start));
    ImGui::EndFrame();
  }
  ratio("preparing 10,000 bodies", {"ImDrawList", median(each)}, {"ours", median(ours)}, "ms", 5);
}
BENCHMARK(preparing_a_frame)->Iterations(301)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace looplab::bench
