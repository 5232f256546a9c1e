#include "engine/physics/chipmunk/space.hpp"

#include <mutex>
#include <span>

#include "engine/os/terminal.hpp"

namespace looplab::physics::chipmunk {
namespace {

/// A build with assertions, such as Debian's, announces that on standard output with its first
/// space.
cpSpace* new_space_in_silence() {
  static std::once_flag announced;
  std::call_once(announced,
                 [] { os::discarding_standard_output([] { cpSpaceFree(cpSpaceNew()); }); });
  return cpSpaceNew();
}

bool touches_removed(const cpArbiter* arbiter) {
  return Solid::of(arbiter->body_a).removed || Solid::of(arbiter->body_b).removed;
}

bool is_static(cpBody& body) { return cpBodyGetType(&body) == CP_BODY_TYPE_STATIC; }

cpSpatialIndex* index_of(cpBody& body) {
  const bool still = is_static(body) || cpBodyIsSleeping(&body) != 0;
  return still ? body.space->staticShapes : body.space->dynamicShapes;
}

}  // namespace

Space::Space(Rules rules) : space_(new_space_in_silence()), broad_phase_(*space_, rules) {}

// cpSpaceFree wakes the sleeping groups to free their contacts, but skips every other one.
Space::~Space() {
  const cpArray& asleep = *space_->sleepingComponents;
  while (asleep.num > 0) cpBodyActivate(static_cast<cpBody*>(asleep.arr[0]));
}

void Space::place(Solid& solid) {
  if (solid.body.space == nullptr) cpSpaceAddBody(get(), &solid.body);
  for (AnyShape& each : solid.shapes) cpShapeCacheBB(&each.shape);
  waiting_.push_back(&solid);
  admit_waiting(false);
}

void Space::admit_waiting(bool whatever_the_pairs) {
  const auto has_room = [this] { return !new_pairs_.too_many() && !broad_phase_.overflowed(); };
  for (; !waiting_.empty() && (whatever_the_pairs || has_room()); waiting_.pop_front()) {
    if (waiting_.front()->removed) continue;
    for (AnyShape& each : waiting_.front()->shapes) {
      cpShape* shape = &each.shape;
      tally_pairs(*shape, 2);  // twice, as its neighbours will not be asked
      broad_phase_.before_inserting(*shape);
      if (shape->space == nullptr) {
        cpSpaceAddShape(get(), shape);
      } else {  // cpSpaceReindexShape does nothing to the sweep
        cpSpatialIndexRemove(index_of(*shape->body), shape, shape->hashid);
        cpSpatialIndexInsert(index_of(*shape->body), shape, shape->hashid);
      }
    }
  }
}

void Space::tally_pairs(const cpShape& shape, int times) {
  auto add = [&](const cpShape* other) {
    const bool moves = Solid::of(shape.body).dynamic() || Solid::of(other->body).dynamic();
    if (other == &shape) return;
    for (int i = 0; i < times; ++i) new_pairs_.add_half(other->body != shape.body && moves);
  };
  cpSpaceBBQuery(
      get(), shape.bb, CP_SHAPE_FILTER_ALL,
      [](cpShape* other, void* visit) { (*static_cast<decltype(add)*>(visit))(other); }, &add);
}

bool Space::has_too_many_pairs() {
  if (!new_pairs_.too_many() && !broad_phase_.overflowed()) return false;
  // Some may have been moved apart or removed since they were counted.
  broad_phase_.count_again();
  if (broad_phase_.overflowed()) return true;
  new_pairs_ = {};
  cpSpaceEachShape(
      get(), [](cpShape* shape, void* self) { static_cast<Space*>(self)->tally_pairs(*shape, 1); },
      this);
  admit_waiting(false);
  return new_pairs_.too_many() || broad_phase_.overflowed();
}

int Space::pairs_in_last_step() const {
  return broad_phase_.overflowed() ? most_pairs + 1 : space_->arbiters->num;
}

void Space::remove(Solid::Owned solid) {
  cpBody& body = solid->body;
  // Afterwards nothing that it touches is asleep, so all its arbiters are in the space's lists.
  if (is_static(body)) {
    cpBodyActivateStatic(&body, nullptr);
  } else {
    cpBodyActivate(&body);
  }
  for (AnyShape& each : solid->shapes) {
    if (each.shape.space != nullptr)
      cpSpatialIndexRemove(index_of(body), &each.shape, each.shape.hashid);
  }
  cpSpaceRemoveBody(get(), &body);
  solid->removed = true;
  removed_.push_back(std::move(solid));
}

// What cpSpaceRemoveShape does to the arbiters of one shape, for all that were removed at once.
void Space::free_removed() {
  if (removed_.empty()) return;
  const std::span active(space_->arbiters->arr, space_->arbiters->num);
  const auto gone = std::ranges::remove_if(
      active, [](void* arbiter) { return touches_removed(static_cast<cpArbiter*>(arbiter)); });
  space_->arbiters->num -= static_cast<int>(gone.size());

  const auto keep = [](void* element, void* pool) -> cpBool {
    auto* arbiter = static_cast<cpArbiter*>(element);
    if (!touches_removed(arbiter)) return cpTrue;
    cpArbiterUnthread(arbiter);
    cpArrayPush(static_cast<cpArray*>(pool), arbiter);
    return cpFalse;
  };
  cpHashSetFilter(space_->cachedArbiters, keep, space_->pooledArbiters);
  std::erase_if(waiting_, [](const Solid* solid) { return solid->removed; });
  removed_.clear();
}

void Space::step(float seconds) {
  free_removed();
  admit_waiting(true);
  new_pairs_ = {};
  broad_phase_.before_step(seconds);
  cpSpaceStep(get(), seconds);
}

int Space::count_overlaps(cpShape& probe) {
  int count = 0;
  cpSpaceShapeQuery(
      get(), &probe,
      [](cpShape* other, cpContactPointSet* /*points*/, void* sum) {
        if (Solid::of(other->body).id) ++*static_cast<int*>(sum);
      },
      &count);
  return count;
}

}  // namespace looplab::physics::chipmunk
