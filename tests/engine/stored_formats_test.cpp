// What users stored with one release must open in every later one. The files in tests/samples were
// written for or by the version in their names, and are never edited.
#include <gmock/gmock.h>

#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/sim/recording.hpp"
#include "tests/support/files.hpp"

namespace looplab::test {
namespace {

std::string sample(const std::string& name) { return LOOPLAB_SOURCE_DIR "/tests/samples/" + name; }

// Its hashes are not compared, as they hold only on the processor that made it.
TEST(StoredFormats, ARecordingOfVersion1OpensWithItsScene) {
  const Recording recording = load_recording(sample("recording-1.looprec"));
  EXPECT_EQ(recording.scene->bodies.size(), 3);
  EXPECT_EQ(recording.scene->actors.size(), 1);
  EXPECT_FALSE(recording.settings.ccd);
  EXPECT_EQ(recording.steps.size(), 5);
  EXPECT_EQ(recording.escapes.size(), 1);
  EXPECT_FALSE(recording.cut_off);
}

TEST(StoredFormats, AHalfDoneSweepOfVersion1Resumes) {
  const TempDir dir;
  dir.write("sweep.jsonl", contents_of(sample("sweep-1.jsonl")));
  std::vector<std::size_t> done;
  Sweep(load_experiment(sample("experiment-1.json")), dir.path(), "")
      .run([] { return false; },
           [&](const SweepProgress& now, const SweepLog&) { done.push_back(now.done); });
  EXPECT_THAT(done, testing::ElementsAre(1, 2));
  EXPECT_THAT(Csv(contents_of(dir / "results.csv")).numbers("step_mean_ms"),
              testing::ElementsAre(20, 40));
}

}  // namespace
}  // namespace looplab::test
