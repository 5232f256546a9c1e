// What each thread did and when: a lane for each, an arrow from each snapshot to the frame that
// showed it, and one input's way to the screen. Main thread only.
#pragma once

#include "app/ui/plots/timeline_lanes.hpp"
#include "engine/metrics/observer.hpp"

namespace looplab {

class TimelinePanel final : public Observer {
 public:
  TimelinePanel();

  void on_span(const Span& span) override;
  void on_frame(const FrameSample& frame, const Settings& settings) override;

  /// Forgets the spans so far, and follows the run again.
  void clear();

  /// The height that its lanes need, or 0 if the usual one will do.
  float height(const Ui& ui) const;
  /// Its controls go in `strip`.
  void show(Ui& ui, Rect strip, Rect rect);

 private:
  struct Delivery {
    Time published{};
    Time presented{};
    Lane from = Lane::main;
    bool repeated = false;
    bool backward = false;
  };
  /// The newest few, in no order.
  template <class T>
  struct Recent {
    void add(const T& item) {
      if (items.size() < items.capacity()) {
        items.push_back(item);
      } else {
        items[next++ % items.size()] = item;
      }
    }

    std::vector<T> items;
    std::size_t next = 0;
  };

  void show_controls(Ui& ui, Rect strip);
  void pan_and_zoom(Ui& ui, Rect area);
  const InputJourney* followed_input(const Ui& ui) const;
  void save(Ui& ui) const;
  void draw_names(Ui& ui, Rect names) const;
  void draw_spans(Ui& ui) const;
  void draw_deliveries(const Ui& ui) const;

  Recent<Span> spans_;
  Recent<Delivery> deliveries_;
  Recent<InputJourney> journeys_;
  Time newest_{};
  TimelineLanes lanes_;
  int foam_workers_ = 0;  ///< the most that have been seen since the settings changed
  Settings settings_;

  bool frozen_ = false;
  double length_ms_ = 200;
  double end_ms_ = 0;
};

}  // namespace looplab
