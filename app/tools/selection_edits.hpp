// What keys and menus do to the selection. Each change is one edit, and takes the bodies from where
// the picture shows them. Main thread only.
#pragma once

#include <string>

#include "app/tools/editor.hpp"

namespace looplab {

class SelectionEdits {
 public:
  /// It must not outlive the picture.
  SelectionEdits(Editor& editor, const Picture& picture) : editor_(editor), live_(picture) {}

  const LiveScene& live() const { return live_; }

  void select_all();
  void select_joined();

  /// The selected bodies as the text of a scene file.
  std::string copy() const;
  /// Adds the bodies of any scene file, with their middle at `place`, and selects them.
  void paste(std::string text, Vec2 place);
  void duplicate();
  void remove();

  // What is rigidly joined to the selection goes along.
  void nudge(Vec2 shift);
  void mirror();

  void merge();
  /// Static if they all move, and otherwise dynamic.
  void fix_or_free();

  /// The selected joint, or else the axle of the selected wheel. Null if there is none.
  const JointSpec* joint() const;
  /// Gives that a motor that → and ← work.
  void drive_with_arrows();
  void reverse_motor();

 private:
  Scene selected_part() const;
  void add(Scene& scene, const Scene& part, Vec2 shift);

  Editor& editor_;
  LiveScene live_;
};

}  // namespace looplab
