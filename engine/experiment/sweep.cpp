#include "engine/experiment/sweep.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/version.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/other_load.hpp"
#include "engine/experiment/report.hpp"
#include "engine/os/file.hpp"
#include "engine/run/runner.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_name = "sweep.jsonl";

std::set<EngineKind> engines_of(std::span<const Case> cases, bool (*counts)(const Settings&)) {
  std::set<EngineKind> engines;
  for (const Case& each : cases) {
    if (counts(each.settings)) engines.insert(each.settings.engine);
  }
  return engines;
}

/// "Box2D 2.4.1 and Chipmunk 7.0.3".
std::string engine_titles(std::span<const Case> cases) {
  std::string titles;
  for (const EngineKind engine : engines_of(cases, [](const Settings&) { return true; }))
    titles += (titles.empty() ? "" : " and ") + about(engine).title();
  return titles;
}

bool is_of(const SweepLog& log, const Experiment& experiment) {
  return log.fingerprint == hash_text(log.version == 1 ? fingerprint_in_version_1(experiment)
                                                       : fingerprint(experiment));
}

void set_aside(const fs::path& file, const fs::path& kept) {
  if (const std::error_code problem = os::move_file(file, kept)) {
    throw Error(ErrorCode::bad_path,
                fmt::format("cannot set {} aside: {}", file.string(), problem.message()));
  }
}

}  // namespace

std::string SweepProgress::time_left() const {
  if (!left || done == total) return {};
  const auto seconds = std::llround(std::ceil(left->count()));
  if (seconds < 60) return fmt::format("about {} s left", seconds);
  return fmt::format("about {} min {} s left", seconds / 60, seconds % 60);
}

std::optional<RunResult> run_in(const std::shared_ptr<const Scene>& scene,
                                const Experiment& experiment, const Settings& settings,
                                const std::function<bool()>& cancelled) {
  const RealClock wall;
  Runner runner(scene, settings, {}, quit_when(cancelled));
  const auto run_for = [&](Duration length) {
    const Time end = runner.meter().latest() + length;
    while (runner.meter().latest() < end && !cancelled()) runner.frame();
  };
  run_for(experiment.warmup);
  runner.meter().start_over();

  const OtherLoad others;
  run_for(experiment.duration);
  constexpr std::chrono::microseconds rounding(1);
  while (experiment.simulated && !cancelled() &&
         runner.meter().progress().simulated < *experiment.simulated - rounding)
    runner.frame();
  const Summary summary = runner.finish();
  if (cancelled()) return std::nullopt;

  RunResult result = result_of(summary);
  if (settings.clock == ClockKind::real) {
    // Only the whole process's time includes the foam's workers, but it includes a window's too.
    const Seconds loops_own(summary.figures.main_cpu_s + summary.figures.sim_cpu_s);
    result.other_load = scene->foam ? others.cores() : others.cores_besides(loops_own);
  }
  result.took_s = to_seconds(wall.now());
  return result;
}

Sweep::Sweep(Experiment experiment, const fs::path& folder, std::string command)
    : experiment_(std::move(experiment)),
      cases_(experiment_.cases()),
      folder_(folder),
      log_{.fingerprint = hash_text(fingerprint(experiment_)),
           .command = std::move(command),
           .started = local_time("%Y-%m-%d %H:%M %Z"),
           .machine = describe_machine(),
           .build = fmt::format("Looplab {}, {}", version(), build_description()),
           .cores = usable_cores()} {
  log_.engines = engine_titles(cases_);
  if (folder.empty()) return;
  make_folder(folder);
  const Journal& journal = journal_.emplace(folder / journal_name);
  const auto refuse = [&](std::string_view what) {
    throw Error(ErrorCode::bad_path,
                fmt::format("{} holds {}; choose another folder", folder.string(), what));
  };
  std::optional<SweepLog> earlier = journal.read();
  if (!earlier) {
    if (fs::exists(results_path()) || fs::exists(report_path())) refuse("other results");
    return;
  }
  if (earlier->engines.empty() || earlier->stays_on_box2d) go_on_with_box2d(*earlier);
  // A capture gave other costs then, so its sweep cannot be recognised. It is only set aside.
  const bool had_other_costs =
      earlier->edition != figures_edition && experiment_.base.load != nullptr;
  if (!had_other_costs && !is_of(*earlier, experiment_))
    refuse("a sweep of another experiment, or with other settings");
  if (earlier->results.size() > experiment_.run_count()) refuse("a sweep with more repeats");
  outdated_ = earlier->edition != figures_edition;
  if (outdated_) return;
  const bool timed = std::ranges::any_of(
      cases_, [](const Case& c) { return c.settings.clock == ClockKind::real; });
  if (timed && earlier->results.size() < experiment_.run_count()) {
    if (earlier->machine != log_.machine) refuse("times from another machine, " + earlier->machine);
    if (earlier->build != log_.build) refuse("times from another build, " + earlier->build);
  }
  if (earlier->engines != log_.engines && earlier->results.size() < experiment_.run_count())
    refuse("results from " + printable(earlier->engines));
  earlier->command = log_.command;  // it may ask for more repeats
  log_ = std::move(*earlier);
  begun_ = true;
}

// Some built-in experiments have moved to Chipmunk, and a sweep of one that an earlier release
// began must still resume.
void Sweep::go_on_with_box2d(const SweepLog& earlier) {
  Experiment as_it_was = experiment_;
  as_it_was.base.engine = EngineKind::box2d;
  if (is_of(earlier, experiment_) || !is_of(earlier, as_it_was)) return;
  experiment_ = std::move(as_it_was);
  cases_ = experiment_.cases();
  log_.fingerprint = hash_text(fingerprint(experiment_));
  log_.stays_on_box2d = true;
  log_.engines = engine_titles(cases_);
  notes_.emplace_back(
      "This sweep was begun on Box2D, so it stays on it. A new folder gets Chipmunk.");
}

// The old journal stays in its place until its copy is on the disk. So if this is interrupted, the
// next run finds the sweep outdated again, and moves what is left.
void Sweep::keep_outdated_files(const Journal& journal) {
  std::vector<fs::path> files{results_path(), report_path()};
  std::erase_if(files, [](const fs::path& file) { return !fs::exists(file); });
  const auto is_taken = [&](const fs::path& place) {
    const auto has = [&](const fs::path& file) { return fs::exists(place / file.filename()); };
    return fs::is_directory(place) ? has(journal_name) || std::ranges::any_of(files, has)
                                   : fs::exists(place);
  };
  fs::path kept = folder_ / "earlier";
  for (int number = 2; is_taken(kept); ++number) kept = folder_ / fmt::format("earlier-{}", number);

  make_folder(kept);
  for (const fs::path& file : files) set_aside(file, kept / file.filename());
  write_atomically(kept / journal_name, journal.text());
  notes_.push_back(
      fmt::format("Looplab's figures have been corrected since this sweep was begun, so every case "
                  "is run again. The earlier table, report and journal are kept in {}.",
                  kept.string()));
}

bool Sweep::run(const std::function<bool()>& cancelled, const Listener& listener) {
  SweepTally tally(cases_, log_);
  if (!begun_) {
    if (const auto engines = engines_of(cases_, needs_calibration); !engines.empty()) {
      listener(progress("calibrating the phone", tally), log_);
      const std::optional<Calibration> calibration = calibrate_for(engines, cancelled);
      if (!calibration) return false;
      log_.calibration = *calibration;
    }
    if (journal_ && outdated_) keep_outdated_files(*journal_);
    if (journal_) journal_->begin(log_);
    begun_ = true;
  }
  std::optional<OutputFile> results;
  if (journal_) results.emplace(open_results());
  for (std::size_t run = log_.results.size(); run < experiment_.run_count(); ++run) {
    const Case& which = cases_[run % cases_.size()];
    listener(progress(experiment_.label_of(which), tally), log_);
    Settings settings = settings_for_repeat(which.settings, run / cases_.size());
    log_.calibration.apply_to(settings);
    const std::optional<RunResult> result = run_in(which.scene, experiment_, settings, cancelled);
    if (!result) break;
    log_.results.push_back(*result);
    if (journal_) journal_->add(*result);
    if (results) results->append(sweep_row(experiment_, which, log_, run));
  }
  if (journal_) write_report();
  listener(progress({}, tally), log_);
  return log_.results.size() == experiment_.run_count();
}

// The journal is the record, and results.csv is brought into line with it. That way a spreadsheet
// may do what it likes to the CSV without spoiling the sweep.
OutputFile Sweep::open_results() {
  std::string wanted = sweep_header(experiment_);
  for (std::size_t run = 0; run < log_.results.size(); ++run) {
    wanted += sweep_row(experiment_, cases_[run % cases_.size()], log_, run);
  }
  std::ostringstream found;
  found << std::ifstream(results_path(), std::ios::binary).rdbuf();
  if (!wanted.starts_with(found.view())) {
    const fs::path kept = unused_stem(folder_).string() + "-results.csv";
    set_aside(results_path(), kept);
    notes_.push_back(
        fmt::format("results.csv was edited, or is from another version; it is kept as {}.",
                    kept.filename().string()));
  }
  OutputFile file = OutputFile::replace(results_path());
  file.append(wanted);
  return file;
}

SweepProgress Sweep::progress(std::string doing, SweepTally& tally) const {
  SweepProgress now{
      log_.results.size(), experiment_.run_count(), std::move(doing), {}, tally.warnings()};
  now.warnings.insert(now.warnings.end(), notes_.begin(), notes_.end());
  if (now.done > 0 || (cases_[0].settings.clock == ClockKind::real && !experiment_.simulated))
    now.left = tally.time_left(experiment_.repeats, experiment_.warmup + experiment_.duration);
  return now;
}

void Sweep::write_report() const {
  write_atomically(report_path(), report_html(experiment_, log_));
}

}  // namespace looplab
