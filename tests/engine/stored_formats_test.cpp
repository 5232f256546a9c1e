// What users stored with one release must open in every later one. The files in tests/samples were
// written for or by the version in their names, and are never edited.
#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/lesson/answer_sheet.hpp"
#include "engine/lesson/lesson_player.hpp"
#include "engine/recording/recording.hpp"
#include "engine/recording/replayer.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/each_engine.hpp"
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

TEST(StoredFormats, ARecordingOfVersion2PlaysItsEdits) {
  const Recording recording = load_recording(sample("recording-2.looprec"));
  EXPECT_EQ(recording.commands.size(), 12);
  Replayer replayer(recording);
  while (!replayer.at_end()) replayer.step();
  Snapshot last;
  replayer.write(last);
  EXPECT_EQ(last.step, 18);
  EXPECT_EQ(last.geometry->scene->bodies.size(), recording.scene->bodies.size() + 1);
}

TEST(StoredFormats, EachRecordingHasTheRulesOfItsVersion) {
  EXPECT_EQ(load_recording(sample("recording-1.looprec")).rules, Rules::first);
  EXPECT_EQ(load_recording(sample("recording-2.looprec")).rules, Rules::first);
  const Recording third = load_recording(sample("recording-3.looprec"));
  EXPECT_EQ(third.rules, Rules::second);
  EXPECT_EQ(third.steps.size(), 5);
  EXPECT_FALSE(third.cut_off);
  const Recording fourth = load_recording(sample("recording-4.looprec"));
  EXPECT_EQ(fourth.rules, Rules::current);
  EXPECT_EQ(fourth.steps.size(), 5);
  EXPECT_FALSE(fourth.cut_off);
}

TEST(StoredFormats, AReleasedRecordingIsFromBox2D24) {
  const Recording recording = load_recording(sample("recording-2.looprec"));
  EXPECT_EQ(recording.settings.engine, EngineKind::box2d);
  EXPECT_EQ(engine_mismatch(recording).has_value(), !has_box2d_2());
}

TEST(StoredFormats, ASceneOfVersion2OpensWhole) {
  const auto scene = load_scene(sample("scene-2.json"));
  EXPECT_EQ(scene->bodies.at(0).colour, 0x56b4e9);
  EXPECT_EQ(scene->bodies.at(2).shapes.size(), 2);
  EXPECT_EQ(scene->joints.size(), 5);
  EXPECT_EQ(scene->joints.at(0).motor.value().strength, 50);
  EXPECT_EQ(scene->actors.at(0).components.size(), 1);
  EXPECT_EQ(scene->crowd.value().capacity, 50);
  EXPECT_EQ(scene->foam.value().strokes.at(0).team, Team::b);
  EXPECT_EQ(scene->settings.terrain, TerrainWay::async);
}

TEST(StoredFormats, ASceneOfVersion3OpensWhole) {
  const auto scene = load_scene(sample("scene-3.json"));
  const BodySpec& player = scene->bodies.at(0);
  EXPECT_EQ(player.layers, Layers(0b101));
  EXPECT_EQ(player.thrusters.at(0).binding.forward.count(), 2);
  EXPECT_EQ(player.thrusters.at(0).binding.released, WhenReleased::brake);
  EXPECT_EQ(player.thrusters.at(1).kind, ThrusterKind::jump);
  EXPECT_TRUE(player.thrusters.at(2).binding.back[input_named("1").value()]);
  EXPECT_TRUE(scene->bodies.at(1).layers.none());
  EXPECT_EQ(scene->bodies.at(2).sensor, (SensorSpec{"Coins", 10, false, true}));
  EXPECT_TRUE(scene->joints.at(0).binding.forward[input_named("Stick Right").value()]);
  EXPECT_EQ(scene->camera, (CameraSpec{1, 8}));
  EXPECT_EQ(scene->settings.input, InputWay::polled);
}

TEST(StoredFormats, AnExperimentOfVersion2HasItsSceneInIt) {
  const Experiment experiment = load_experiment(sample("experiment-2.json"));
  EXPECT_EQ(experiment.scene->name, "One ball");
  EXPECT_EQ(read_scene(Json::parse({"", experiment.scene->source})).bodies.size(), 1);
  EXPECT_EQ(experiment.run_count(), 2);
}

TEST(StoredFormats, ARecordingOfAGamePlaysItsPresses) {
  const Recording recording = load_recording(sample("recording-3-played.looprec"));
  Replayer replayer(recording);
  Snapshot snapshot;
  InputSet held;
  while (!replayer.at_end()) {
    replayer.step();
    replayer.write(snapshot);
    held |= snapshot.held;
  }
  EXPECT_EQ(held, InputSet().set(input_named("Space").value()));
}

TEST(StoredFormats, ALessonOfVersion1StillTeaches) {
  const Lesson lesson = load_lesson(sample("lesson-1.json"));
  EXPECT_EQ(with_numbers(lesson.steps.at(0).explanation, model_step(lesson, 0)),
            "60.0 FPS, at 0.51 of real speed.");
}

TEST(StoredFormats, ALessonOfVersion2AndItsHandoutOpenWhole) {
  for (const std::string name : {"lesson-2.json", "handout-2.json"}) {
    const Lesson lesson = load_lesson(sample(name));
    EXPECT_EQ(lesson.handout, name == "handout-2.json");
    const LessonStep& step = lesson.steps.at(0);
    EXPECT_EQ(step.scene->name, "Drop");
    EXPECT_EQ(step.intro, "A step advances the physics by 1/60 s.");
    EXPECT_EQ(step.diagram, Diagram::buffers);
    EXPECT_EQ(step.written_question, "Why does the frame rate stay the same?");
    EXPECT_EQ(lesson.steps.at(1).diagram, Diagram::accumulator);
    EXPECT_EQ(lesson.steps.at(1).scene_origin, "contact");
    const RunResult result = model_step(lesson, 0);
    EXPECT_NEAR(result.value(*step.expected.at(1).metric), 0.5, 0.02);
    EXPECT_TRUE(step.expected.at(1).holds_for(result));
  }
}

TEST(StoredFormats, AnAnswerSheetOfVersion1StillBelongsToItsLesson) {
  const AnswerSheet sheet =
      load_sheet(sample("answers-1.json"), load_lesson(sample("lesson-2.json")));
  EXPECT_EQ(sheet.identity, lesson_identity(load_lesson(sample("handout-2.json"))));
  EXPECT_EQ(sheet.name, "Student A");
  EXPECT_EQ(sheet.steps.at(0), (StepAnswer{1,
                                           {{"main_fps", 60}, {"realtime_factor", 0.505}},
                                           "The steps run on another thread.",
                                           true}));
  EXPECT_EQ(sheet.steps.at(1), StepAnswer{.prediction = 2});
}

TEST(StoredFormats, AnAnswerSheetOfVersion2SaysWhatWasModelled) {
  const AnswerSheet sheet =
      load_sheet(sample("answers-2.json"), load_lesson(sample("lesson-2.json")));
  EXPECT_EQ(sheet.steps.at(0).basis, "modelled");
  EXPECT_EQ(sheet.steps.at(1), (StepAnswer{0, {{"main_fps", 3.5}}, "", true, "measured"}));
}

/// How many runs were done at each report of progress.
std::vector<std::size_t> resume_stored(const std::string& journal, const std::string& experiment,
                                       const TempDir& dir) {
  dir.write("sweep.jsonl", contents_of(sample(journal)));
  std::vector<std::size_t> done;
  Sweep(load_experiment(sample(experiment)), dir.path(), "")
      .run([] { return false; },
           [&](const SweepProgress& now, const SweepLog&) { done.push_back(now.done); });
  return done;
}

TEST(StoredFormats, ASweepOfVersion1IsRunAgain) {
  const TempDir dir;
  EXPECT_THAT(resume_stored("sweep-1.jsonl", "experiment-1.json", dir),
              testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(Csv(contents_of(dir / "results.csv")).numbers("step_mean_ms"),
              testing::ElementsAre(20, 40));
  EXPECT_THAT(
      resume_stored("sweep-1-every-setting.jsonl", "experiment-1-every-setting.json", TempDir()),
      testing::ElementsAre(0, 1, 2));
}

TEST(StoredFormats, ASweepOfVersion1OfEachBuiltInExperimentIsRecognised) {
  for (const auto& [name, stored] : {std::pair{"accuracy", "8b9c349c34c5596e"},
                                     {"architectures", "71094f46799b9b2a"},
                                     {"foam", "4c7b96ba35823e9c"},
                                     {"handoffs", "15f91224314dd1fa"},
                                     {"loops", "a74ead971d058268"},
                                     {"objects", "661c742c6e7b61d6"},
                                     {"overload", "3657aebdf9f52570"},
                                     {"ticks", "340668bb8dd31f39"},
                                     {"tunnelling", "59277545fe5cd159"}})
    EXPECT_EQ(hash_text(fingerprint_in_version_1(load_experiment(name))), stored) << name;
}

TEST(StoredFormats, AHalfDoneSweepOfVersion2Resumes) {
  EXPECT_THAT(resume_stored("sweep-2.jsonl", "experiment-1-every-setting.json", TempDir()),
              testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace looplab::test
