// The built-in scenes, each with a picture and a line. The pictures are the scenes themselves,
// after a moment of simulation.
#pragma once

#include <utility>

#include "app/ui/kit/page.hpp"

namespace looplab {

/// What a built-in scene shows, in a few words. Empty for any other name.
TextView gallery_line(std::string_view scene);

class GalleryPage final : public Page {
 public:
  /// The built-in name of the scene that the user has just chosen, once.
  std::optional<std::string> take_chosen() { return std::exchange(chosen_, {}); }

  void enter() override;
  Pace pace() const override { return Pace::smooth; }
  bool still() const override { return pictured_ == cards_.size(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;
  void draw(Ui& ui, SceneRenderer& renderer) override;

 private:
  struct Card {
    std::string name;
    std::shared_ptr<const Scene> scene;
    Snapshot picture;
    Rect frame;
  };

  void take_next_picture();
  void show_cards(Ui& ui, Rect rect, std::size_t columns);
  void show_card(Ui& ui, Rect rect, std::size_t index);

  std::vector<Card> cards_;
  Rect in_view_;              ///< of the cards, which scroll in a compact window
  std::size_t pictured_ = 0;  ///< one more in each frame, so that the page opens at once
  std::size_t focus_ = 0;
  std::optional<std::string> chosen_;
};

}  // namespace looplab
