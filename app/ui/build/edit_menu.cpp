#include "app/ui/build/edit_menu.hpp"

#include "app/tools/selection_edits.hpp"
#include "app/tools/tool.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

constexpr const char* edit_menu_name = "edit menu";

struct EditEntries {
  void add(TextView label, std::function<void()> act) {
    items.push_back({.label = label, .starts_group = std::exchange(divides, false)});
    acts.push_back(std::move(act));
  }
  void add(Action action) {
    add(shortcut_for(action).help, [this, action] { actions.push_back(action); });
    if (names_keys) items.back().note = shortcut_for(action).key_name;
  }
  void divide() { divides = !items.empty(); }

  std::vector<Action>& actions;
  bool names_keys;
  bool divides = false;
  std::vector<MenuItem> items;
  std::vector<std::function<void()>> acts;
};

void offer_for_bodies(EditEntries& menu, const Editor& editor, SelectionEdits& edits,
                      Settings& wanted) {
  const BodyIds& ids = editor.selection.bodies;
  for (const Action action :
       {Action::cut, Action::copy, Action::paste, Action::duplicate, Action::remove})
    menu.add(action);
  menu.divide();
  menu.add(Action::mirror);
  if (ids.size() > 1) menu.add(Action::merge);
  const bool moves = all_dynamic(editor.scene(), ids);
  menu.add(translated(moves ? "Make static" : "Make dynamic"), [&] { edits.fix_or_free(); });
  menu.divide();
  if (with_joined(editor.scene(), ids, false) != ids)
    menu.add("Select all that is joined", [&] { edits.select_joined(); });
  menu.add(Action::zoom_to_selection);
  if (ids.size() == 1 && moves) {
    menu.add(translated(wanted.show_forces ? "Hide forces" : "Show forces"),
             [&] { wanted.show_forces = !wanted.show_forces; });
  }
}

void offer_for_motor(EditEntries& menu, const JointSpec& joint, SelectionEdits& edits) {
  if (joint.can_be_driven() && !(joint.motor && joint.binding.bound()))
    menu.add("Drive with ← and →", [&] { edits.drive_with_arrows(); });
  if (joint.motor) menu.add("Reverse the motor", [&] { edits.reverse_motor(); });
  menu.divide();
}

/// A selection of several stays, if the point is on one of them.
void select_for_menu(Editor& editor, const LiveScene& live, Vec2 point, float tolerance_m) {
  const BodyIds& ids = editor.selection.bodies;
  if (ids.size() > 1 && std::ranges::any_of(live.bodies_at(point, tolerance_m),
                                            [&](int id) { return ids.contains(id); }))
    return;
  editor.selection = editor.present_part_of(live.pick(point, tolerance_m));
}

}  // namespace

void EditMenu::show(Ui& ui, const ScenePanel& panel, const Picture& picture, Editor& editor,
                    Settings& wanted, std::vector<Action>& actions) {
  if (panel.pointer().wants_menu && !ImGui::IsPopupOpen(edit_menu_name)) {
    point_ = panel.projection().to_world(panel.pointer().position);
    corner_ = panel.pointer().position + Vec2{1, 1} * ui.px(ui.by_touch() ? 16 : 2);
    const ToolInput aim{.by_touch = ui.by_touch(),
                        .pixel_m = ui.scale() / panel.projection().scale};
    select_for_menu(editor, LiveScene(picture), point_, aim.tolerance_m());
    ImGui::OpenPopup(edit_menu_name);
    held_open_ = ui.by_touch();
  }
  open_ = ImGui::IsPopupOpen(edit_menu_name);
  if (!open_) return;
  // Lifting the finger that opened it must not close it.
  held_open_ = held_open_ && ui.touch().held_still();
  if (held_open_) ui.touch().under.explains = true;

  SelectionEdits edits(editor, picture);
  EditEntries menu{actions, !ui.by_touch()};
  if (const JointSpec* joint = edits.joint()) offer_for_motor(menu, *joint, edits);
  if (editor.selection.joint != 0) {
    for (const Action action : {Action::remove, Action::zoom_to_selection}) menu.add(action);
  } else if (!editor.selection.empty()) {
    offer_for_bodies(menu, editor, edits, wanted);
  } else {
    for (const Action action : {Action::paste, Action::select_all, Action::fit_view})
      menu.add(action);
  }
  if (const auto chosen =
          popup_list(ui, edit_menu_name, {corner_, corner_ + Vec2{ui.px(232), 0}}, menu.items))
    menu.acts.at (*chosen)();
}

}  // namespace looplab
