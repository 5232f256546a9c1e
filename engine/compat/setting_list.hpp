// The settings as they were released, as a list of macros. It is frozen, for programs that expand
// it. Looplab itself uses engine/settings/settings.hpp and setting_table.cpp.
//
//   LOOPLAB_CHOICES(Enum, values...)   `enum class Enum {values...}`, in the order of `choices`
//   LOOPLAB_SETTING(type, member, default, {description})   see `Setting`, in setting.hpp
//
// It is included several times, each with one of the two defined, so it has no include guard.
#ifndef LOOPLAB_CHOICES
#define LOOPLAB_CHOICES(...)
#endif
#ifndef LOOPLAB_SETTING
#define LOOPLAB_SETTING(...)
#endif

// The comparison and its load

LOOPLAB_CHOICES(Mode, multi, single)
LOOPLAB_SETTING(
    Mode, mode, Mode::multi,
    {.name = "mode",
     .group = basic,
     .label = "Mode",
     .help = "Multi steps physics on a simulator thread; single steps it inside each frame.",
     .choices = {"multi", "single"}})

LOOPLAB_CHOICES(StepPolicy, automatic, delta, fixed, accumulator)
LOOPLAB_SETTING(
    StepPolicy, step, StepPolicy::automatic,
    {.name = "step",
     .group = loop,
     .label = "Step policy",
     .help = "How a turn of the loop becomes physics steps; auto is delta on one thread and "
             "fixed on two.",
     .choices = {"auto", "delta", "fixed", "accumulator"}})

LOOPLAB_SETTING(
    int, objects, 360,
    {.name = "objects",
     .group = basic,
     .affects = Affects::steps,
     .label = "Objects",
     .unit = "bodies",
     .help = "Size of the scene's crowd; above 1,080 the box grows to keep the density.",
     .range = {1, 20'000},
     .slider = {360, 1080},
     .slider_step = 10,
     .needs_crowd = true})

LOOPLAB_SETTING(int, overload, 0,
                {.name = "overload",
                 .group = basic,
                 .affects = Affects::frames,
                 .label = "Overload",
                 .unit = "multiplies",
                 .help = "Real 4x4 matrix multiplies in every frame, standing in for game logic.",
                 .range = {0, 100'000'000},
                 .slider = {0, 3'000'000},
                 .slider_step = 10'000,
                 .window_high = 30'000'000,
                 .is_load = true})

LOOPLAB_SETTING(
    double, frame_cost_ms, 0,
    {.name = "frame-cost",
     .group = load,
     .affects = Affects::frames,
     .label = "Frame cost",
     .unit = "ms",
     .help = "Extra work in every frame, as a time, so that it is the same on any computer.",
     .range = {0, 60'000},
     .slider = {0, 100},
     .window_high = 1000,
     .is_load = true})

LOOPLAB_SETTING(double, step_cost_ms, 0,
                {.name = "step-cost",
                 .group = load,
                 .affects = Affects::steps,
                 .label = "Step cost",
                 .unit = "ms",
                 .help = "Extra work in every physics step, on whichever thread takes the step.",
                 .range = {0, 60'000},
                 .slider = {0, 100},
                 .window_high = 1000,
                 .is_load = true})

LOOPLAB_SETTING(double, frame_spike_ms, 0,
                {.name = "frame-spike",
                 .group = load,
                 .affects = Affects::frames,
                 .label = "Frame spike",
                 .unit = "ms",
                 .help = "Extra work in an occasional frame, as when a level loads.",
                 .range = {0, 60'000},
                 .slider = {0, 500},
                 .slider_step = 10,
                 .window_high = 1000,
                 .is_load = true})

LOOPLAB_SETTING(double, step_spike_ms, 0,
                {.name = "step-spike",
                 .group = load,
                 .affects = Affects::steps,
                 .label = "Step spike",
                 .unit = "ms",
                 .help = "Extra work in an occasional physics step, as when a building collapses.",
                 .range = {0, 60'000},
                 .slider = {0, 500},
                 .slider_step = 10,
                 .window_high = 1000,
                 .is_load = true})

LOOPLAB_CHOICES(SpikePattern, periodic, random)
LOOPLAB_SETTING(SpikePattern, spikes, SpikePattern::periodic,
                {.name = "spikes",
                 .group = load,
                 .label = "Spikes",
                 .help = "Whether spikes come like clockwork, or at random from the seed.",
                 .choices = {"periodic", "random"},
                 .applies = [](const Settings& s) { return s.has_spikes(); }})

LOOPLAB_SETTING(double, spike_every_s, 2,
                {.name = "spike-every",
                 .group = load,
                 .label = "Spike every",
                 .unit = "s",
                 .help = "The time from one spike to the next; for random ones, its mean.",
                 .range = {0.01, 3600},
                 .applies = [](const Settings& s) { return s.has_spikes(); }})

LOOPLAB_CHOICES(Device, host, phone)
LOOPLAB_SETTING(Device, device, Device::host,
                {.name = "device",
                 .group = basic,
                 .label = "Device",
                 .help = "Host is this computer; phone slows it down to the published iPhone 5s.",
                 .choices = {"host", "phone"},
                 .is_load = true})

LOOPLAB_SETTING(double, main_factor, 0,
                {.name = "main-factor",
                 .group = load,
                 .affects = Affects::frames,
                 .label = "Phone frames",
                 .unit = "times slower",
                 .help = "How many times as long the main thread's work takes on the phone.",
                 .range = {1, 1000},
                 .window_high = 20,
                 .zero = "calibration",
                 .applies = [](const Settings& s) { return s.emulated(); }})

LOOPLAB_SETTING(double, sim_factor, 0,
                {.name = "sim-factor",
                 .group = load,
                 .affects = Affects::steps,
                 .label = "Phone steps",
                 .unit = "times slower",
                 .help = "How many times as long a physics step takes on the phone.",
                 .range = {1, 1000},
                 .zero = "calibration",
                 .applies = [](const Settings& s) { return s.emulated(); }})

// The loop and the display

LOOPLAB_SETTING(double, hz, 60,
                {.name = "hz",
                 .group = loop,
                 .affects = Affects::steps,
                 .label = "Simulator rate",
                 .unit = "Hz",
                 .help = "Steps a second that the simulator aims for; a fixed step lasts 1/rate.",
                 .range = {1, 2000},
                 .slider = {10, 240}})

LOOPLAB_SETTING(double, fps, 60,
                {.name = "fps",
                 .group = display,
                 .affects = Affects::frames,
                 .label = "Frame cap",
                 .unit = "FPS",
                 .help = "The most frames a second that the main thread draws; 0 is uncapped.",
                 .range = {1, 2000},
                 .slider = {0, 240},
                 .zero = "uncapped",
                 .applies = [](const Settings& s) { return s.display_hz == 0; }})

LOOPLAB_SETTING(bool, vsync, false,
                {.name = "vsync",
                 .group = display,
                 .label = "Vsync",
                 .help = "Also wait for the display's refresh before each frame is shown.",
                 .choices = {"off", "on"}})

LOOPLAB_SETTING(
    double, max_delta_ms, 250,
    {.name = "max-delta",
     .group = loop,
     .label = "Longest delta step",
     .unit = "ms",
     .help = "The delta policy never takes a longer step than this, and drops the rest.",
     .range = {1, 1000},
     .slider = {10, 500},
     .slider_step = 5,
     .applies = [](const Settings& s) { return s.policy() == StepPolicy::delta; }})

LOOPLAB_SETTING(
    int, max_steps, 8,
    {.name = "max-steps",
     .group = loop,
     .label = "Accumulator cap",
     .unit = "steps",
     .help = "The accumulator takes at most this many steps in one turn, and drops the rest.",
     .range = {1, 1000},
     .slider = {1, 64},
     .window_high = 100,
     .applies = [](const Settings& s) { return s.policy() == StepPolicy::accumulator; }})

LOOPLAB_SETTING(
    double, clamp_ms, 0,
    {.name = "clamp",
     .group = loop,
     .label = "Accumulator clamp",
     .unit = "ms",
     .help = "The accumulator takes in at most this much time in one turn, and drops the rest.",
     .range = {1, 60'000},
     .zero = "none",
     .applies = [](const Settings& s) { return s.policy() == StepPolicy::accumulator; }})

// A place in `all_handoffs`. Only a hand-off that code asks for needs a name here.
LOOPLAB_CHOICES(HandoffKind, latest, queue, swap, wait, try_lock, lock)
LOOPLAB_SETTING(HandoffKind, handoff, HandoffKind::latest,
                {.name = "handoff",
                 .group = loop,
                 .label = "Hand-off",
                 .help = "How snapshots get from the simulator thread to the main thread.",
                 .choices = of_each_handoff(&HandoffAbout::name),
                 .choice_notes = of_each_handoff(&HandoffAbout::note),
                 .applies = [](const Settings& s) { return s.mode == Mode::multi; }})

LOOPLAB_CHOICES(Smoothing, none, interpolate, extrapolate)
LOOPLAB_SETTING(Smoothing, smoothing, Smoothing::none,
                {.name = "smoothing",
                 .group = display,
                 .label = "Smoothing",
                 .help = "What a frame shows between two physics steps.",
                 .choices = {"none", "interpolate", "extrapolate"},
                 .choice_notes = {
                     "Each frame shows the newest step as it is.",
                     "Frames blend the last two steps: smooth, but a step behind.",
                     "Frames carry the last step on: up to date, but wrong at each collision."}})

LOOPLAB_SETTING(bool, ghost, false,
                {.name = "ghost",
                 .group = display,
                 .label = "Ghost of the true pose",
                 .help = "Also outline each body where the newest step really left it.",
                 .choices = {"off", "on"},
                 .applies = [](const Settings& s) { return s.smoothing != Smoothing::none; }})

LOOPLAB_SETTING(
    double, display_hz, 0,
    {.name = "display",
     .group = display,
     .affects = Affects::frames,
     .label = "Emulated display",
     .unit = "Hz",
     .help = "Each frame waits for the next refresh of a display at this rate, instead of the "
             "frame cap.",
     .range = {30, 240},
     .usual = {0, 30, 59.94, 60, 75, 120, 144, 240},
     .zero = "none"})

LOOPLAB_CHOICES(ClockKind, real, modelled)
LOOPLAB_SETTING(
    ClockKind, clock, ClockKind::real,
    {.name = "clock",
     .group = run,
     .label = "Clock",
     .help = "Real time is measured; virtual time is modelled, and the same on every run.",
     .choices = {"real", "virtual"}})

// Ticks

LOOPLAB_SETTING(int, ticks, 0,
                {.name = "ticks",
                 .group = ticks,
                 .affects = Affects::steps,
                 .label = "Empty ticks",
                 .unit = "functions",
                 .help = "Tick functions that do nothing, to show what merely having them costs.",
                 .range = {0, 1'000'000},
                 .slider = {0, 100'000},
                 .slider_step = 1000,
                 .is_load = true})

LOOPLAB_CHOICES(TickOwner, actors, components)
LOOPLAB_SETTING(
    TickOwner, tick_owner, TickOwner::actors,
    {.name = "tick-owner",
     .group = ticks,
     .label = "Owned by",
     .help = "Whether each empty tick is an actor's, or all are components of one actor.",
     .choices = {"actors", "components"}})

LOOPLAB_CHOICES(EmptyTickState, enabled, disabled, interval)
LOOPLAB_SETTING(
    EmptyTickState, tick_state, EmptyTickState::enabled,
    {.name = "tick-state",
     .group = ticks,
     .label = "Their state",
     .help = "Whether the empty ticks run in every step, never, or once a second, staggered.",
     .choices = {"enabled", "disabled", "interval"}})

LOOPLAB_CHOICES(TickDesign, looplab, task_queue)
LOOPLAB_SETTING(
    TickDesign, scheduler, TickDesign::looplab,
    {.name = "scheduler",
     .group = ticks,
     .label = "Scheduler",
     .help = "What runs the empty ticks: our scheduler, or one that queues a task for each in "
             "every step.",
     .choices = {"looplab", "task-queue"}})

LOOPLAB_SETTING(bool, overlap, false,
                {.name = "overlap",
                 .group = ticks,
                 .label = "DuringPhysics on a worker",
                 .help = "Run the DuringPhysics group on another thread while Box2D steps.",
                 .choices = {"off", "on"}})

// The world

LOOPLAB_SETTING(
    bool, ccd, true,
    {.name = "ccd",
     .group = world,
     .label = "Continuous collision",
     .help = "Sweep each body against the walls, so that no step is too long to notice them.",
     .choices = {"off", "on"}})

LOOPLAB_SETTING(
    bool, hold_energy, false,
    {.name = "hold-energy",
     .group = world,
     .label = "Hold kinetic energy",
     .help = "Rescale velocities after each step, since perfectly bouncy bodies gain energy.",
     .choices = {"off", "on"}})

LOOPLAB_SETTING(
    double, speed_m_s, 2.5,
    {.name = "speed",
     .group = world,
     .label = "Body speed",
     .unit = "m/s",
     .help = "The speed at which the crowd starts; changing it rescales the running crowd.",
     .range = {0.1, 100},
     .slider = {0.5, 20},
     .slider_step = 0.1,
     .needs_crowd = true})

LOOPLAB_SETTING(
    double, wall_m, 0,
    {.name = "wall",
     .group = world,
     .label = "Wall thickness",
     .unit = "m",
     .help = "Walls grow outward, and a body escapes when its centre passes their outer face.",
     .range = {0.01, 10},
     .slider = {0, 1},
     .slider_step = 0.02,
     .zero = "a line"})

LOOPLAB_SETTING(
    std::uint32_t, seed, 1,
    {.name = "seed",
     .group = world,
     .label = "Seed",
     .help = "Decides where the crowd starts and in which directions; changing it resets.",
     .range = {0, 4'294'967'295}})

// Foam

LOOPLAB_CHOICES(TerrainWay, parallel, async, on_owner)
LOOPLAB_SETTING(TerrainWay, terrain, TerrainWay::parallel,
                {.name = "terrain",
                 .group = foam,
                 .label = "Foam edits run",
                 .help = "Where the work of changing the foam is done.",
                 .choices = {"parallel", "async", "inline"},
                 .choice_notes = {"In tiles, on a pool of workers. A later step adopts the result.",
                                  "In one background task. A later step adopts the result.",
                                  "On the world's thread, so the step waits for them."}})

LOOPLAB_SETTING(int, casters, 0,
                {.name = "casters",
                 .group = foam,
                 .affects = Affects::steps,
                 .label = "Casters",
                 .unit = "players",
                 .help = "Scripted players, who each fire one large burst of foam a second.",
                 .range = {0, most_casters},
                 .slider = {0, most_casters},
                 .is_load = true})

LOOPLAB_SETTING(int, workers, 0,
                {.name = "workers",
                 .group = foam,
                 .label = "Workers",
                 .unit = "threads",
                 .help = "Threads that share the tiles, the coordinator among them.",
                 .range = {1, most_workers},
                 .zero = "one a core",
                 .applies = [](const Settings& s) { return s.terrain == TerrainWay::parallel; }})

LOOPLAB_CHOICES(WorkerPriority, low, normal)
LOOPLAB_SETTING(
    WorkerPriority, priority, WorkerPriority::low,
    {.name = "priority",
     .group = foam,
     .label = "Priority",
     .help = "The operating-system priority of the foam's threads; low ones yield to frames and "
             "steps.",
     .choices = {"low", "normal"},
     .applies = [](const Settings& s) { return s.terrain != TerrainWay::on_owner; }})

LOOPLAB_SETTING(int, tile, 128,
                {.name = "tile",
                 .column = "tile_cells",
                 .group = foam,
                 .label = "Tile size",
                 .unit = "cells",
                 .help = "The side of the squares that a job is cut into.",
                 .range = {8, 512},
                 .usual = {32, 64, 128, 256, 512}})

LOOPLAB_SETTING(bool, show_tiles, false,
                {.name = "show-tiles",
                 .group = foam,
                 .label = "Show the tiles",
                 .help = "Outline the tiles of the last job, each with the number of its worker.",
                 .choices = {"off", "on"}})

LOOPLAB_CHOICES(KernelShape : std::uint8_t, bell, tent, box)
LOOPLAB_SETTING(KernelShape, kernel, KernelShape::bell,
                {.name = "kernel",
                 .group = foam,
                 .label = "Smoothing kernel",
                 .help = "The shape of the filter that smooths the foam after each edit.",
                 .choices = {"bell", "tent", "box"}})

LOOPLAB_SETTING(int, kernel_radius, 16,
                {.name = "kernel-radius",
                 .column = "kernel_radius_cells",
                 .group = foam,
                 .label = "Kernel radius",
                 .unit = "cells",
                 .help = "How far that filter reaches; wider is softer and costs more.",
                 .range = {0, 32},
                 .slider = {0, 32}})

// Overlays

LOOPLAB_SETTING(
    bool, show_velocities, false,
    {.name = "show-velocities",
     .group = overlays,
     .label = "Show velocities",
     .help = "Draw an arrow from each body to where it would be in a quarter of a second.",
     .choices = {"off", "on"}})

LOOPLAB_SETTING(bool, show_contacts, false,
                {.name = "show-contacts",
                 .group = overlays,
                 .label = "Show contacts",
                 .help = "Mark each point where two shapes touch, with its normal.",
                 .choices = {"off", "on"}})

LOOPLAB_SETTING(bool, show_trails, false,
                {.name = "show-trails",
                 .group = overlays,
                 .label = "Show trails",
                 .help = "Draw the recent path of the first 200 moving bodies.",
                 .choices = {"off", "on"}})

LOOPLAB_SETTING(
    int, watch, 0,
    {.name = "watch",
     .group = run,
     .label = "Watched body",
     .help = "The id of the body whose position and speed go to the plots and to --motion-csv.",
     .range = {1, 1'000'000'000},
     .zero = "none"})

#undef LOOPLAB_CHOICES
#undef LOOPLAB_SETTING
