#include "engine/experiment/sweep_log.hpp"

#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/experiment/other_load.hpp"
#include "engine/load/load_options.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::string_view format = "looplab-sweep";
constexpr double huge = 1e300;

SweepLog read_head(const Json& head) {
  const int version = head.expect_format(format, journal_version);
  SweepLog log{.fingerprint = head.at("fingerprint").string(),
               .command = head.at("command").string(),
               .started = head.at("started").string(),
               .machine = head.at("machine").string(),
               .build = head.at("build").string(),
               .cores = head.at("cores").number(0, huge),
               .calibration = {head.at("main_factor").number(phone::least_main_factor, 1000),
                               head.at("sim_factor").number(1, 1000),
                               head.at("calibration_warning").string()}};
  log.version = version;
  log.edition = version == 1 ? 1 : head.at("edition").integer(1, 1'000'000);
  if (const Json* stays = head.find("stays_on_box2d")) log.stays_on_box2d = stays->boolean();
  if (const Json* engines = head.find("engines")) log.engines = engines->string();
  if (const Json* factors = head.find("sim_factors")) {
    const std::vector<std::string_view>& names = setting_named("engine").choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (const Json* factor = factors->find(names[i]))
        log.calibration.sim_factors[static_cast<EngineKind>(i)] = factor->number(1, 1000);
    }
  }
  return log;
}

RunResult read_result(const Json& line) {
  RunResult result{.state_hash = line.at("state_hash").string(),
                   .other_load = line.at("other_load").number(0, huge),
                   .took_s = line.at("took_s").number(0, huge)};
  for (const Metric& metric : all_metrics()) {
    // The run had no value for it, or an older version did not have the metric.
    const Json* value = line.find(metric.key);
    result.values.push_back(value != nullptr ? value->number(-huge, huge) : no_value);
  }
  return result;
}

}  // namespace

Journal::Journal(const std::filesystem::path& path) : file_(OutputFile::extend(path)) {
  if (!file_.try_lock()) {
    throw Error(ErrorCode::bad_path, "another sweep is running in " + path.parent_path().string());
  }
  file_.drop_unfinished_line();
}

std::optional<SweepLog> Journal::read() const {
  std::optional<SweepLog> log;
  std::ifstream lines(file_.path(), std::ios::binary);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const Json json = Json::parse({file_.path().string(), line, number});
    if (log) {
      log->results.push_back(read_result(json));
    } else {
      log = read_head(json);
    }
  }
  return log;
}

std::string Journal::text() const {
  std::string bytes(static_cast<std::size_t>(file_.size()), '\0');
  if (!std::ifstream(file_.path(), std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Error(ErrorCode::bad_file, "cannot read " + file_.path().string());
  return bytes;
}

void Journal::begin(const SweepLog& log) {
  if (file_.size() > 0) file_.clear();
  if (file_.size() > 0)
    throw Error(ErrorCode::write_failed, "cannot empty " + file_.path().string());
  std::string factors;
  for (const auto& [engine, factor] : log.calibration.sim_factors) {
    factors += fmt::format("{}\"{}\":{}", factors.empty() ? "" : ",",
                           setting_named("engine").choice_name(static_cast<int>(engine)), factor);
  }
  file_.append(fmt::format(
      R"({{"format":"{}","version":{},"fingerprint":"{}","command":{},"started":{},"machine":{},)"
      R"("build":{},"cores":{},"main_factor":{},"sim_factor":{},"calibration_warning":{},)"
      R"("engines":{},"sim_factors":{{{}}},"edition":{},"stays_on_box2d":{}}})"
      "\n",
      format, journal_version, log.fingerprint, json_string(log.command), json_string(log.started),
      json_string(log.machine), json_string(log.build), log.cores, log.calibration.main_factor,
      log.calibration.sim_factor, json_string(log.calibration.warning), json_string(log.engines),
      factors, log.edition, log.stays_on_box2d));
}

void Journal::add(const RunResult& result) {
  std::string line = fmt::format(R"({{"state_hash":"{}","other_load":{},"took_s":{})",
                                 result.state_hash, result.other_load, result.took_s);
  for (const Metric& metric : all_metrics()) {
    if (std::isfinite(result.value(metric)))
      line += fmt::format(",\"{}\":{}", metric.key, result.value(metric));
  }
  file_.append(line + "}\n");
}

SweepTally::SweepTally(std::span<const Case> cases, const SweepLog& log)
    : cases_(cases), log_(log), too_few_cores_(std::ranges::any_of(cases, [&](const Case& each) {
        return timed_threads(each.settings) > log.cores;
      })) {}

void SweepTally::count_new_results() {
  for (; counted_ < log_.results.size(); ++counted_) {
    const RunResult& result = log_.results[counted_];
    if (disturbs(result.other_load, log_.cores, cases_[counted_ % cases_.size()].settings))
      ++disturbed_;
    took_s_ += result.took_s;
    if (counted_ < cases_.size()) first_runs_s_.push_back(took_s_);
  }
}

std::vector<std::string> SweepTally::warnings() {
  count_new_results();
  std::vector<std::string> warnings;
  if (too_few_cores_) {
    warnings.push_back(
        fmt::format("Too few cores ({:g}): the threads must take turns, so these times do not show "
                    "what a second thread gains.",
                    log_.cores));
  }
  if (disturbed_ > 0) {
    warnings.push_back(
        fmt::format("The machine was busy with other work during {} of the timed runs, so their "
                    "rates may be too low.",
                    disturbed_));
  }
  if (!log_.calibration.warning.empty()) warnings.push_back(log_.calibration.warning);
  return warnings;
}

Seconds SweepTally::time_left(int repeats, Seconds planned) {
  count_new_results();
  const double mean_s = counted_ > 0 ? took_s_ / static_cast<double>(counted_) : planned.count();
  const std::size_t never_run = cases_.size() + 1 - first_runs_s_.size();
  const double each_repeat_s = first_runs_s_.back() + mean_s * static_cast<double>(never_run);
  const auto repeats_done = static_cast<int>(counted_ / cases_.size());
  return Seconds(each_repeat_s * (repeats - repeats_done) -
                 first_runs_s_[counted_ % cases_.size()]);
}

}  // namespace looplab
