// What each thread did and when: a lane for each, and an arrow from each snapshot to the frame
// that showed it. Main thread only.
#pragma once

#include "app/ui/kit/ui.hpp"
#include "engine/metrics/observer.hpp"

namespace looplab {

class TimelinePanel final : public Observer {
 public:
  TimelinePanel();

  void on_span(const Span& span) override;
  void on_frame(const FrameSample& frame, const Settings& settings) override;

  /// Forgets the spans so far, and follows the run again.
  void clear();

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
  struct Lanes;

  void show_controls(Ui& ui, Rect strip);
  void pan_and_zoom(Ui& ui, Rect area);
  void save(Ui& ui, const Lanes& lanes) const;
  void draw_names(const Ui& ui, Rect names, const Lanes& lanes) const;
  void draw_spans(Ui& ui, const Lanes& lanes) const;
  void draw_deliveries(const Ui& ui, const Lanes& lanes) const;

  Recent<Span> spans_;
  Recent<Delivery> deliveries_;
  Time newest_{};
  bool single_ = false;
  bool overlap_ = false;
  int foam_workers_ = 0;  ///< the most that have been seen since the settings changed
  Settings settings_;

  bool frozen_ = false;
  double length_ms_ = 200;
  double end_ms_ = 0;
};

}  // namespace looplab
