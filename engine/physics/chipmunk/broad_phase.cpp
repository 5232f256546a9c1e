#include "engine/physics/chipmunk/broad_phase.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/random.hpp"
#include "engine/physics/chipmunk/constraints.hpp"
#include "engine/physics/pair_tally.hpp"

namespace looplab::physics::chipmunk {
namespace {

constexpr int most_swept_shapes = 1500;
constexpr float long_step_s = 1.0F / 55;
/// A change costs about as much as a step, so steps of mixed lengths stay with the sweep.
constexpr int short_steps_before_the_tree = 60;
constexpr int tight_steps_between_tries = 60;
/// Balancing the tree is costly, so it is kept for rows that would otherwise be far too slow.
constexpr int longest_row = 4000;
/// With fewer, no body has enough for Chipmunk's search of them to matter.
constexpr int many_constraints = 100;

cpBB box_of(void* shape) { return static_cast<cpShape*>(shape)->bb; }

/// The box that the tree would give it now.
cpBB widened(const cpShape& shape) {
  constexpr cpFloat tenth = 0.1F;
  const cpBB& box = shape.bb;
  const cpVect margin = cpvmult({box.r - box.l, box.t - box.b}, tenth);
  const cpVect motion = cpvmult(shape.body->v, tenth);
  return {box.l - std::max(margin.x, -motion.x), box.b - std::max(margin.y, -motion.y),
          box.r + std::max(margin.x, motion.x), box.t + std::max(margin.y, motion.y)};
}

/// The tree asks whenever it gives a shape a new box.
cpVect velocity_of(void* shape) {
  AnyShape& any = AnyShape::of(shape);
  any.wide_box = widened(any.shape);
  return any.shape.body->v;
}

template <class Visit>
void each_shape(cpSpatialIndex* index, Visit visit) {
  cpSpatialIndexEach(
      index, [](void* shape, void* call) { (*static_cast<Visit*>(call))(AnyShape::of(shape)); },
      &visit);
}

/// In each step the tree re-inserts shapes in the order of their ids, which would build a row up
/// again. With ids in no order, it stays about balanced.
void shuffle(std::vector<cpShape*>& shapes) {
  Random(1).shuffle(shapes);
  for (std::size_t i = 0; i < shapes.size(); ++i) shapes[i]->hashid = i;
}

std::vector<cpShape*> take_shapes(cpSpatialIndex* index, bool shuffled) {
  std::vector<cpShape*> shapes;
  each_shape(index, [&](AnyShape& each) { shapes.push_back(&each.shape); });
  cpSpatialIndexFree(index);
  if (shuffled) shuffle(shapes);
  return shapes;
}

struct Collider {
  cpSpatialIndexQueryFunc collide;
  void* space;
};

/// Gives the results that Chipmunk's own callback does, a little slower but with no bad cases.
cpCollisionID collide_with_care(void* first, void* second, cpCollisionID id, void* chipmunks) {
  const cpShape& one = AnyShape::of(first).shape;
  const cpShape& other = AnyShape::of(second).shape;
  if (cpBBIntersects(one.bb, other.bb) == 0) return id;
  // Chipmunk would make an arbiter before it refused them.
  if (!Solid::of(one.body).dynamic() && !Solid::of(other.body).dynamic()) return id;
  if (joint_forbids_collision(*one.body, *other.body)) return id;

  // It would look for such a joint again, among all those of the first body.
  cpConstraint* hidden = std::exchange(one.body->constraintList, nullptr);
  const auto [collide, space] = *static_cast<Collider*>(chipmunks);
  id = collide(first, second, id, space);
  one.body->constraintList = hidden;
  return id;
}

}  // namespace

template <auto Call, class Result, class... Arguments>
Result BroadPhase::pass_on(cpSpatialIndex* front, Arguments... arguments) {
  cpSpatialIndex* index = behind(front).moving_;
  return (index->klass->*Call)(index, arguments...);
}

BroadPhase::BroadPhase(cpSpace& space, Rules rules)
    : space_(space), avoids_bad_cases_(rules == Rules::current), moving_(space.dynamicShapes) {
  cpBBTreeSetVelocityFunc(moving_, velocity_of);
  // A body that wakes or falls asleep passes from one index to the other through these.
  const auto insert = [](cpSpatialIndex* front, void* shape, cpHashValue hash) {
    behind(front).watch_for_a_row(shape);
    cpSpatialIndexInsert(behind(front).moving_, shape, hash);
  };
  const auto remove = [](cpSpatialIndex* front, void* shape, cpHashValue hash) {
    behind(front).watch_for_a_row(shape);
    cpSpatialIndexRemove(behind(front).moving_, shape, hash);
  };
  using Calls = cpSpatialIndexClass;
  front_.calls = {.destroy = nullptr,
                  .count = pass_on<&Calls::count>,
                  .each = pass_on<&Calls::each>,
                  .contains = pass_on<&Calls::contains>,
                  .insert = insert,
                  .remove = remove,
                  .reindex = pass_on<&Calls::reindex>,
                  .reindexObject = pass_on<&Calls::reindexObject>,
                  .reindexQuery = [](cpSpatialIndex* front, cpSpatialIndexQueryFunc collide,
                                     void* data) { behind(front).find_pairs(collide, data); },
                  .query = pass_on<&Calls::query>,
                  .segmentQuery = pass_on<&Calls::segmentQuery>};
  front_.owner = this;
  front_.klass = &front_.calls;
  space.dynamicShapes = &front_;
}

BroadPhase::~BroadPhase() { space_.dynamicShapes = moving_; }

void BroadPhase::before_step(float seconds) {
  short_steps_ =
      seconds > long_step_s ? 0 : std::min(short_steps_ + 1, short_steps_before_the_tree);
  new_pairs_ = 0;
  count_again();
  if (overflowed_) return;
  const bool steps_are_long =
      way_ == Way::sweep ? short_steps_ < short_steps_before_the_tree : short_steps_ == 0;
  if (steps_are_long && has_few_shapes()) {
    if (way_ != Way::sweep) use(Way::sweep);
  } else if (way_ == Way::sweep ||
             (way_ == Way::tight_tree && ++tight_steps_ % tight_steps_between_tries == 0)) {
    use_a_tree();
  }
}

void BroadPhase::before_inserting(cpShape& shape) {
  watch_for_a_row(&shape);
  if (overflowed_) return;
  if (shape.space == nullptr && way_ == Way::sweep && !has_few_shapes()) use_a_tree();
  if (way_ != Way::tree || !could_be_too_many()) return;

  const auto add = [](void*, void*, cpCollisionID id, void* pairs) {
    ++*static_cast<std::int64_t*>(pairs);
    return id;
  };
  for (cpSpatialIndex* index : {moving_, space_.staticShapes})
    cpSpatialIndexQuery(index, &shape, widened(shape), add, &new_pairs_);
  // Often enough that the limit is not passed by much.
  if (new_pairs_ > most_pairs / 8) keep_within_limit();
}

void BroadPhase::count_again() {
  if (!overflowed_) return;
  overflowed_ = too_many_overlap();
  if (!overflowed_) use(Way::tight_tree);  // the index has missed a move
}

void BroadPhase::find_pairs(cpSpatialIndexQueryFunc collide, void* space) {
  const bool crowded = could_be_too_many() && keep_within_limit();
  if (overflowed_) return;
  if (std::exchange(had_long_row_, false)) {
    // Wide boxes made now have not been counted, so they wait for the next step.
    use(way_ == Way::sweep ? Way::sweep : Way::tight_tree, true);
    tight_steps_ = tight_steps_between_tries - 1;
  }
  row_ = {};
  if (crowded || space_.constraints->num >= many_constraints) {
    Collider chipmunks{collide, space};
    cpSpatialIndexReindexQuery(moving_, collide_with_care, &chipmunks);
  } else {
    cpSpatialIndexReindexQuery(moving_, collide, space);
  }
}

void BroadPhase::watch_for_a_row(void* shape) {
  row_.add(*AnyShape::of(shape).shape.body);
  if (row_.length() < longest_row || !avoids_bad_cases_) return;
  row_ = {};
  had_long_row_ = true;
  cpBBTreeOptimize(space_.staticShapes);
  if (way_ != Way::sweep) cpBBTreeOptimize(moving_);
}

bool BroadPhase::has_few_shapes() const {
  return cpSpatialIndexCount(moving_) <= most_swept_shapes;
}

// Shapes that stand still are not paired with each other.
bool BroadPhase::could_be_too_many() const {
  const std::int64_t moving = cpSpatialIndexCount(moving_);
  const std::int64_t still = cpSpatialIndexCount(space_.staticShapes);
  return avoids_bad_cases_ && moving * (moving - 1) / 2 + moving * still > most_pairs;
}

std::int64_t BroadPhase::pairs_by(Way way) {
  boxes_.clear();
  each_shape(moving_, [&](const AnyShape& each) {
    if (way != Way::tree) {
      boxes_.push_back(each.shape.bb);
    } else if (way_ == Way::tree && cpBBContainsBB(each.wide_box, each.shape.bb) != 0) {
      boxes_.push_back(each.wide_box);
    } else {
      boxes_.push_back(widened(each.shape));
    }
  });
  each_shape(space_.staticShapes, [&](const AnyShape& each) { boxes_.push_back(each.shape.bb); });
  const std::int64_t at_most = most_pairs_among(boxes_, cells_);
  return at_most <= most_pairs ? at_most : count_pairs(boxes_);
}

bool BroadPhase::too_many_overlap() const {
  std::vector<cpBB> all;
  std::vector<cpBB> not_dynamic;
  std::int64_t within_bodies = 0;
  for (cpSpatialIndex* index : {moving_, space_.staticShapes}) {
    each_shape(index, [&](const AnyShape& each) {
      all.push_back(each.shape.bb);
      if (!Solid::of(each.shape.body).dynamic()) {
        not_dynamic.push_back(each.shape.bb);
        return;
      }
      for (const cpShape* own = each.shape.next; own != nullptr; own = own->next)
        within_bodies += cpBBIntersects(each.shape.bb, own->bb);
    });
  }
  const std::int64_t cannot_collide = count_pairs(not_dynamic) + within_bodies;
  PairTally tally;
  tally.add(count_pairs(all) - cannot_collide, true);
  tally.add(cannot_collide, false);
  return tally.too_many();
}

bool BroadPhase::keep_within_limit() {
  new_pairs_ = 0;
  if (pairs_by(way_) <= most_pairs) return false;
  overflowed_ = too_many_overlap();
  if (!overflowed_ && way_ == Way::tree) use(Way::tight_tree);
  return true;
}

void BroadPhase::use_a_tree() {
  const bool too_wide = could_be_too_many() && pairs_by(Way::tree) > most_pairs;
  if (const Way way = too_wide ? Way::tight_tree : Way::tree; way != way_) use(way);
}

// The index of the shapes that stand still is tied to the other, so both are made anew.
void BroadPhase::use(Way way, bool shuffled) {
  way_ = way;
  const std::vector<cpShape*> still = take_shapes(space_.staticShapes, shuffled);
  const std::vector<cpShape*> moving = take_shapes(moving_, shuffled);
  space_.staticShapes = cpBBTreeNew(box_of, nullptr);
  moving_ = way == Way::sweep ? cpSweep1DNew(box_of, space_.staticShapes)
                              : cpBBTreeNew(box_of, space_.staticShapes);
  if (way == Way::tree) cpBBTreeSetVelocityFunc(moving_, velocity_of);
  for (const auto& [index, shapes] :
       {std::pair(space_.staticShapes, &still), std::pair(moving_, &moving)}) {
    for (cpShape* shape : *shapes) {
      watch_for_a_row(shape);
      cpSpatialIndexInsert(index, shape, shape->hashid);
    }
  }
}

}  // namespace looplab::physics::chipmunk
