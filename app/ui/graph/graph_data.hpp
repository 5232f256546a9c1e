// What the Graph tab has gathered: the chosen quantities after every step since the last reset,
// and the traces that were kept from earlier runs. It knows no ImGui. Main thread only.
#pragma once

#include <deque>

#include "engine/core/text.hpp"
#include "engine/metrics/observer.hpp"
#include "engine/sim/quantity.hpp"

namespace looplab {

struct Trace {
  static constexpr std::size_t most_rows = 18'000;  ///< five minutes at 60 Hz; the oldest go

  /// The two clocks, and then each quantity. NaN where one was not watched, or its body was gone.
  static constexpr std::size_t time = 0;
  static constexpr std::size_t real_time = 1;
  static constexpr std::size_t first_quantity = 2;
  using Values = std::array<double, first_quantity + QuantityReadings::most>;

  /// "Box2D, single, delta".
  Text loop() const;

  std::deque<Values> rows;
  Settings settings;   ///< at its last step
  bool mixed = false;  ///< whether its loop or engine changed on the way
  int number = 0;      ///< from 1 if it is kept
};

class GraphData final : public Observer {
 public:
  static constexpr std::size_t most_kept = 3;

  const std::vector<Quantity>& quantities() const { return quantities_; }
  /// False if it is there already, or there is no room.
  bool add(const Quantity& quantity);
  void remove(std::size_t index);
  /// If so, pass `quantities` to Runner::watch, and what that returns to `expect`.
  bool has_new_quantities() const { return !request_; }
  void expect(std::uint32_t request) { request_ = request; }

  /// The running one, and then those that are kept.
  const std::vector<Trace>& traces() const { return traces_; }
  bool can_keep() const { return !traces_[0].rows.empty() && traces_.size() <= most_kept; }
  void keep();
  void forget(std::size_t trace);
  /// Counts the changes to the kept traces.
  int edition() const { return edition_; }
  bool has_unsaved_traces() const {
    return traces_.size() > 1 && saved_up_to_ < traces_.back().number;
  }
  void mark_saved();
  /// For another scene.
  void clear();
  /// For data that was put aside: its scene starts again.
  void start_again();

  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override;

  /// One row for each step of each trace.
  std::string csv() const;

 private:
  std::vector<Quantity> quantities_;
  std::optional<std::uint32_t> request_ = 0;
  std::vector<Trace> traces_{1};
  int kept_so_far_ = 0;
  int saved_up_to_ = 0;  ///< the number of a trace
  int edition_ = 0;
  std::uint32_t epoch_ = 0;
  Seconds real_time_{};
  bool has_new_rows_ = false;  ///< since the last frame
  bool has_settings_ = false;  ///< the running trace
};

/// "Body 3", "Joint 1" or "World".
Text subject_name(const Subject& subject);

}  // namespace looplab
