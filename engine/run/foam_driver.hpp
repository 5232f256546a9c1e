// Decides where foam jobs run and when the world adopts their results: the three ways.
// Both bursts and adoptions are commands, so a recording holds the step of each.
// Owned by the thread that steps.
#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>

#include "engine/run/casters.hpp"
#include "engine/run/channels.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/terrain/foam_worker.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

class FoamDriver {
 public:
  /// What one call did on the world's thread.
  struct Turn {
    std::optional<Duration> took;  ///< none if there was nothing to do
    std::optional<JobTimes> job;   ///< of the one that it adopted
  };

  /// `apply` passes a command to the simulation, and records it.
  FoamDriver(Simulation& simulation, Clock& clock, Probe& probe,
             std::function<void(const Command&)> apply);

  /// Notes when the edits that were just requested came.
  void note_request();
  /// Before each step.
  Turn take_turn(const Settings& settings, Seconds dt);
  /// While paused no step will come to collect a job, so this waits for the user's edits.
  void settle(const Settings& settings);
  /// Passes on the requests that were adopted, which show from that snapshot on.
  void report_adopted(std::int64_t snapshot, ReliableQueue<AdoptedEdit>& out);

 private:
  struct Running {
    std::future<JobResult> result;
    std::int64_t edits = 0;  ///< that the terrain will then hold
    Time started{};
    Time due{};  ///< on the virtual clock, when the model says that it ends
    bool on_this_thread = false;
  };
  struct Request {
    std::uint32_t epoch = 0;
    std::int64_t edits = 0;
    Time time{};
    bool scripted = false;
  };

  void follow_resets(const Settings& settings);
  void prepare_workers(const Settings& settings);
  void start(Foam& foam, const Settings& settings);
  bool finished() const;
  JobTimes collect_result(Foam& foam, const Settings& settings);

  Simulation& simulation_;
  Clock& clock_;
  Probe& probe_;
  std::function<void(const Command&)> apply_;
  std::uint32_t epoch_ = 0;
  Casters casters_;
  std::deque<Request> requests_;
  std::optional<Running> running_;
  std::optional<FoamWorker> worker_;
};

}  // namespace looplab
