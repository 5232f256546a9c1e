// Where everything goes. One arrangement that follows the window's size, and a compact one
// for a phone or an upright tablet.
#pragma once

#include "app/ui/kit/divider.hpp"

namespace looplab {

/// The scale at which the layout suits a window of this size.
inline float natural_scale(Vec2 window) {
  // The compact layout keeps text at its full size or more.
  if (window.x < window.y && window.x < 1100)
    return window.x >= 960 ? 1.25F : window.x >= 380 && window.x < 600 ? 1.125F : 1;
  if (window.x < 640 || window.y < 480) return 1;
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

/// As large as the pages allow.
inline float presentation_scale(Vec2 window) {
  return std::max(std::floor(std::min(window.x / 1024, window.y / 576) * 8) / 8,
                  natural_scale(window));
}

struct Layout {
  /// A toolbar along the top, a status line along the bottom, and a column of controls.
  static Layout usual(const Ui& ui, Rect window) {
    if (ui.compact()) return compact(ui, window);
    Layout layout{.toolbar = window.cut_top(ui.px(47)), .status = window.cut_bottom(ui.px(27))};
    layout.body = window;
    layout.controls = window.cut_right(ui.px(310));
    layout.divide_page(ui, window, std::min(ui.px(236), std::round(window.height() * 0.38F)),
                       ui.px(32));
    return layout;
  }

  /// For a projector. The toolbar shrinks to the top of a narrow column, and there is no status
  /// line, which leaves over three quarters of the screen to the world and the plots.
  static Layout for_presentation(const Ui& ui, Rect window) {
    Layout layout{.bare = true, .body = window};
    layout.controls = window.cut_right(std::floor(window.width() * 0.225F));
    layout.toolbar = layout.controls.cut_top(ui.px(47));
    layout.divide_page(ui, window, std::round(window.height() * 0.4F), 0);
    return layout;
  }

  /// With the column as the user has left it on that page, and the line beside it drawn. Upright,
  /// the column gets `upright_share` of the height, if that is given.
  Layout with_side_panel(Ui& ui, std::string_view page_name, std::optional<float> width = {},
                         std::optional<float> upright_share = {}) const {
    Layout next = *this;
    Rect rest = body;
    if (bare) {
      ui.fill(next.controls.cut_left(1), palette::line);
      return next;
    }
    if (ui.upright()) {
      next.controls = rest.cut_bottom(upright_share ? std::round(body.height() * *upright_share)
                                                    : controls.height());
      ui.fill(next.controls.cut_top(1), palette::line);
    } else {
      next.controls = cut_side_panel(ui, rest, {page_name}, width.value_or(controls.width()));
    }
    next.divide_page(ui, rest, plots.height() + ui.gap(), plot_tabs.height());
    return next;
  }

  /// With the plots as the user has left them, or else at least that high. Folded, they have no
  /// height.
  Layout with_plot_panel(Ui& ui, PanelName panel, float height) const {
    if (bare || ui.compact()) return with_plots_of(ui, height);
    Layout next = *this;
    next.scene = page;
    Rect rect = cut_bottom_panel(ui, next.scene, panel, std::max(height, plots.height()) + ui.gap(),
                                 plot_tabs.height())
                    .inset(ui.gap(), 0);
    next.plot_tabs = rect.cut_top(plot_tabs.height());
    rect.cut_bottom(ui.gap());
    next.plots = rect;
    return next;
  }

  bool bare = false;  ///< made for a presentation
  Rect toolbar;
  Rect status;  ///< empty if there is no status line
  Rect body;    ///< the controls and the page together
  Rect controls;
  Rect page;  ///< the three below together
  Rect plots;
  Rect plot_tabs;
  Rect scene;

 private:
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

  /// Upright, the controls are under the page. A phone has no status line, and only a row of
  /// numbers for plots.
  static Layout compact(const Ui& ui, Rect window) {
    Layout layout{.toolbar = window.cut_top(ui.px(49))};
    if (!ui.phone()) layout.status = window.cut_bottom(ui.px(27));
    layout.body = window;
    layout.controls =
        ui.upright() ? window.cut_bottom(std::round(window.height() * (ui.phone() ? 0.48F : 0.35F)))
                     : window.cut_right(std::min(ui.px(312), std::round(window.width() / 2)));
    layout.divide_page(ui, window, ui.px(ui.phone() ? 60 : 200), ui.px(ui.phone() ? 6 : 44));
    return layout;
  }

  void divide_page(const Ui& ui, Rect rest, float plots_height, float tabs_height) {
    page = rest;
    plots = rest.cut_bottom(plots_height).inset(ui.gap(), 0);
    plots.cut_bottom(ui.gap());
    plot_tabs = rest.cut_bottom(tabs_height).inset(ui.gap(), 0);
    scene = rest;
  }
};

}  // namespace looplab
