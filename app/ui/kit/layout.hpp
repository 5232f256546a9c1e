// Where everything goes. One fixed arrangement that follows the window's size.
#pragma once

#include "app/ui/kit/ui.hpp"

namespace looplab {

/// The scale at which the layout suits a window of this size.
inline float natural_scale(Vec2 window) {
  const float fit = std::min(window.x / 1280, window.y / 720);
  if (fit < 0.95F) return std::max(std::floor(fit * 8 + 0.7F) / 8, 0.625F);
  // Beyond that, half of the extra room goes to the scene and half to larger text.
  return std::max(std::floor((fit + 1) / 2 * 4) / 4, 1.0F);
}

/// The user's choice, if there is one and the layout still fits.
inline float scale_for(Vec2 window, float chosen) {
  const float natural = natural_scale(window);
  const float largest = std::floor(std::min(window.x / 1024, window.y / 576) * 8) / 8;
  return chosen > 0 ? std::min(chosen, std::max(largest, natural)) : natural;
}

/// As large as the page allows. A lesson has few controls, and so allows more.
inline float presentation_scale(Vec2 window, bool lesson) {
  const Vec2 least = lesson ? Vec2{900, 520} : Vec2{1024, 576};
  return std::max(std::floor(std::min(window.x / least.x, window.y / least.y) * 8) / 8,
                  natural_scale(window));
}

struct Layout {
  Layout(const Ui& ui, Rect rest)
      : toolbar(rest.cut_top(ui.px(47))),
        status(rest.cut_bottom(ui.px(27))),
        controls(rest.cut_right(ui.px(312))),
        page(rest),
        plots(rest.cut_bottom(std::min(ui.px(196), std::round(rest.height() * 0.36F)))
                  .inset(ui.gap(), 0)),
        plot_tabs(rest.cut_bottom(ui.px(32), 0).inset(ui.gap(), 0)),
        scene(rest) {
    plots.cut_bottom(ui.gap());
  }

  /// With plots of that height, as far as the scene can spare it.
  Layout with_plots_of(const Ui& ui, float height) const {
    Layout taller = *this;
    const float more =
        std::clamp(height - plots.height(), 0.0F, std::max(scene.height() - ui.px(120), 0.0F));
    taller.scene.max.y -= more;
    taller.plot_tabs = {plot_tabs.min - Vec2{0, more}, plot_tabs.max - Vec2{0, more}};
    taller.plots.min.y -= more;
    return taller;
  }

  Rect toolbar;
  Rect status;
  Rect controls;
  Rect page;  ///< the three below together
  Rect plots;
  Rect plot_tabs;
  Rect scene;
};

}  // namespace looplab
