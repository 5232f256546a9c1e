#include "engine/terrain/workshop.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "engine/core/hash.hpp"
#include "engine/terrain/kernels.hpp"

namespace looplab {
namespace {

std::uint64_t hash_of(const Patch& patch) {
  Hash hash;
  for (std::size_t i = 0; i < patch.texels.size(); i += 2) {
    std::uint64_t two = 0;
    std::memcpy(&two, &patch.texels[i], sizeof two);
    hash.add(two);
  }
  return hash.value();
}

void pack(const Field& field, Area area, Patch& patch) {
  for (int y = area.bottom; y < area.top; ++y) {
    Texel* __restrict out =
        &patch.texels[static_cast<std::size_t>(y - area.bottom) * Grid::patch_side];
    const auto from = [&](const Plane& plane) { return plane.row(y) + area.left; };
    const std::uint8_t* amount = from(field.amount);
    const std::uint8_t* team = from(field.team);
    const std::uint8_t* normal_x = from(field.normal_x);
    const std::uint8_t* normal_y = from(field.normal_y);
    for (int x = 0; x < area.width(); ++x) out[x] = {amount[x], team[x], normal_x[x], normal_y[x]};
  }
  patch.hash = hash_of(patch);
}

/// The parts of tiles that lie in `area` and come within `margin` of the stroke's reach.
std::vector<Area> tiles_near(const Tiling& tiling, const FoamStroke& stroke, Area area,
                             int margin) {
  std::vector<Area> parts;
  tiling.touching(area, [&](std::size_t index) {
    if (const Area part = tiling[index].within(area); stroke.comes_near(part, margin))
      parts.push_back(part);
  });
  return parts;
}

void add_touched(std::set<std::size_t>& indices, const Tiling& tiling, Area area) {
  tiling.touching(area, [&](std::size_t index) { indices.insert(index); });
}

}  // namespace

/// Runs the phases, and keeps their times.
class Workshop::Job {
 public:
  Job(Pool& pool, const JobOptions& options)
      : pool_(pool), clock_(options.clock), busy_(pool.size()) {}

  /// Calls `kernel(index, worker)` for each tile, and ends in a barrier.
  template <class Kernel>
  void phase(FoamPhase which, std::span<const Area> tiles, Kernel kernel) {
    const Time begin = clock_.now();
    pool_.for_each(tiles.size(), [&](std::size_t index, int worker) {
      std::optional<WorkSpan>& span = busy_[worker];
      if (!span) span = {clock_.now(), {}, which, worker};
      kernel(index, worker);
      span->end = clock_.now();
    });
    for (std::optional<WorkSpan>& span : busy_) {
      if (span) result.spans.push_back(*std::exchange(span, {}));
    }
    const auto at = static_cast<std::size_t>(which);
    result.times.phases.at(at) += clock_.now() - begin;
    for (const Area& tile : tiles) {
      result.cells.at(at) += std::int64_t{tile.width()} * tile.height();
      result.rows.at(at) += tile.height();
    }
  }

  JobResult result;

 private:
  Pool& pool_;
  const RealClock& clock_;
  std::vector<std::optional<WorkSpan>> busy_;  ///< by worker
};

Workshop::Workshop(const Grid& grid) : field_(grid), pieces_(grid.patches().count()) {
  const auto blank = std::make_shared<Patch>();
  blank->hash = hash_of(*blank);
  Terrain empty{grid};
  empty.patches.assign(pieces_.size(), blank);
  empty.outlines.assign(pieces_.size(), std::make_shared<const Outline>());
  versions_.push_back(std::make_shared<const Terrain>(std::move(empty)));
}

JobResult Workshop::run(std::span<const FoamEdit> edits, Pool& pool, const JobOptions& options) {
  const Time begin = options.clock.now();
  const Grid& grid = field_.grid;
  const Tiling tiling{grid.whole(), std::clamp(options.tile_side, 1, widest_tile)};
  Job job(pool, options);

  // Each edit is smoothed before the next is painted, or the result would depend on the batch.
  std::set<std::size_t> changed;
  for (const FoamEdit& edit : edits) {
    if (options.stop.stop_requested() || (options.give_up && options.give_up())) return {};
    const FoamStroke stroke(edit.tamed(), grid);
    if (stroke.area.empty()) continue;
    const auto run_phase = [&](FoamPhase phase, const std::vector<Area>& tiles, auto kernel) {
      job.phase(phase, tiles, [&](std::size_t i, int) { kernel(field_, stroke, tiles[i]); });
    };
    const std::vector<Area> tiles = tiles_near(tiling, stroke, stroke.area, 0);
    if (stroke.tool != FoamTool::smooth) run_phase(FoamPhase::paint, tiles, paint);
    if (const int halo = stroke.kernel_radius; halo > 0) {
      const Area with_halo = stroke.area.grown(0, halo).within(grid.inner());
      run_phase(FoamPhase::smooth, tiles_near(tiling, stroke, with_halo, halo), smooth_rows);
      run_phase(FoamPhase::smooth, tiles, smooth_columns);
    }
    for (const Area& tile : tiles) add_touched(changed, tiling, tile.grown(Grid::rim, Grid::rim));
  }

  // The rest follows from the amounts alone, so once is enough for the whole batch.
  Terrain next{grid, versions_.back()->patches, versions_.back()->outlines};
  std::vector<Area> tiles;
  tiles.reserve(changed.size());
  for (const std::size_t index : changed) tiles.push_back(tiling[index]);
  next.tiles.resize(tiles.size());
  job.phase(FoamPhase::edges, tiles, [&](std::size_t i, int) { detect_edges(field_, tiles[i]); });
  job.phase(FoamPhase::normals, tiles, [&](std::size_t i, int worker) {
    compute_normals(field_, tiles[i]);
    next.tiles[i] = {tiles[i], worker};
  });
  convert(job, tiles, next);

  constexpr std::size_t versions_held = 4;
  job.result.terrain = versions_.emplace_back(std::make_shared<const Terrain>(std::move(next)));
  if (versions_.size() > versions_held) versions_.pop_front();
  job.result.times.whole = options.clock.now() - begin;
  return std::move(job.result);
}

void Workshop::convert(Job& job, std::span<const Area> tiles, Terrain& next) {
  const Tiling patches = field_.grid.patches();
  std::set<std::size_t> changed;
  for (const Area& tile : tiles) add_touched(changed, patches, tile);
  std::vector<Area> areas;
  areas.reserve(changed.size());
  for (const std::size_t index : changed) areas.push_back(patches[index]);

  job.phase(FoamPhase::convert, areas, [&](std::size_t i, int) {
    const std::size_t index = patches.index_at(areas[i].left, areas[i].bottom);
    auto patch = std::make_shared<Patch>();
    pack(field_, areas[i], *patch);
    if (patch->hash != next.patches[index]->hash) next.patches[index] = std::move(patch);
    pieces_[index] = trace_pieces(field_, areas[i]);
  });

  job.phase(FoamPhase::convert, std::array<Area, 1>{}, [&](std::size_t, int) {
    std::vector<Outline> outlines = join_pieces(pieces_);
    Hash hash;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      if (outlines[i] != *next.outlines[i])
        next.outlines[i] = std::make_shared<const Outline>(std::move(outlines[i]));
      hash.add(next.patches[i]->hash);
    }
    next.hash = hash.value();
  });
}

}  // namespace looplab
