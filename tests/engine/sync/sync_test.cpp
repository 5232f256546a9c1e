#include <gmock/gmock.h>

#include <algorithm>

#include "engine/run/channels.hpp"
#include "engine/sync/batch_worker.hpp"
#include "engine/sync/triple_buffer.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {
namespace {

TEST(TripleBuffer, AFastReaderKeepsTheNewestValue) {
  TripleBuffer<int> buffer(0);
  for (const int value : {1, 2}) {
    buffer.back() = value;
    buffer.publish();
  }
  buffer.back() = 3;  // not published
  for (int i = 0; i < 3; ++i) EXPECT_EQ(buffer.read(), 2);
}

TEST(TripleBuffer, NoValueIsTornOrOlderThanTheLastUnderStress) {
  using Payload = std::array<int, 256>;  // all the same, unless it is torn
  constexpr int reads_wanted = 2000;
  TripleBuffer<Payload> buffer({});
  const std::jthread writer([&](const std::stop_token& stop) {
    for (int value = 1; !stop.stop_requested(); ++value) {
      buffer.back().fill(value);
      buffer.publish();
      if (value % 64 == 0) std::this_thread::yield();
    }
  });
  for (int last = 0, fresh = 0; fresh < reads_wanted;) {
    const Payload& seen = buffer.read();
    ASSERT_EQ(std::ranges::count(seen, seen[0]), std::ssize(seen));
    ASSERT_GE(seen[0], last);
    if (std::exchange(last, seen[0]) == seen[0]) {
      std::this_thread::yield();
    } else {
      ++fresh;
    }
  }
}

TEST(SampleRing, EverySampleArrivesInOrderOrIsCounted) {
  constexpr int total = 200'000;
  SampleRing<int> ring(64);
  const std::jthread producer([&] {
    for (int i = 0; i < total; ++i) ring.push(i);
  });
  for (int received = 0, last = -1; received + ring.dropped() < total;) {
    if (ring.front() == nullptr) continue;
    ASSERT_GT(*ring.front(), last);
    last = *ring.front();
    ring.pop();
    ++received;
  }
  EXPECT_EQ(ring.front(), nullptr);
}

TEST(SampleRing, SeveralThreadsMayPushAndEachKeepsItsOrder) {
  constexpr int each = 50'000;
  SampleRing<std::array<int, 3>> ring(64);
  const auto produce = [&](int thread) {
    for (int i = 0; i < each; ++i) ring.push({thread, i, -i});
  };
  const std::array producers{std::jthread(produce, 0), std::jthread(produce, 1),
                             std::jthread(produce, 2)};
  std::array last{-1, -1, -1};
  for (int received = 0; received + ring.dropped() < std::int64_t{3} * each;) {
    ring.drain([&](const std::array<int, 3>& sample) {
      EXPECT_GT(sample[1], std::exchange(last.at(sample[0]), sample[1]));
      EXPECT_EQ(sample[2], -sample[1]);
      ++received;
    });
  }
  EXPECT_EQ(ring.front(), nullptr);
}

TEST(Mailbox, DragsMergeAndTheRestIsRefusedWhenFull) {
  RealClock clock;
  Mailbox<Message> mailbox(clock, 2, supersedes);
  EXPECT_TRUE(mailbox.post(Command(Reset{})));
  for (const float x : {1.0F, 2.0F, 3.0F}) EXPECT_TRUE(mailbox.post(Command(Drag{{x, 0}})));
  EXPECT_FALSE(mailbox.post(Command(Release{})));

  const auto messages = mailbox.take();
  ASSERT_EQ(messages.size(), 2);
  EXPECT_EQ(std::get<Drag>(std::get<Command>(messages[1])).target.x, 3);
}

TEST(ReliableQueue, ALateReaderMakesItGrowOnlyPastItsUsualSize) {
  constexpr int usual = 8;
  ReliableQueue<int> queue(usual);
  const auto place_of_batch = [&](int count) {
    for (int i = 0; i < count; ++i) queue.push(i);
    const int* place = nullptr;
    int next = 0;
    queue.drain([&](const int& item) {
      if (next == 0) place = &item;
      EXPECT_EQ(item, next++);
    });
    EXPECT_EQ(next, count);
    return place;
  };
  // It has two buffers, which take turns.
  const std::array places{place_of_batch(1), place_of_batch(1)};
  for (const int* place : places) EXPECT_EQ(place_of_batch(usual), place);
  place_of_batch(100 * usual);  // none is lost
}

TEST(BatchWorker, FinishingLosesNothing) {
  int sum = 0;
  BatchWorker<int> worker([&](std::span<const int> items) {
    for (const int item : items) sum += item;
  });
  for (int i = 1; i <= 1000; ++i) {
    worker.push(i);
    if (i % 300 == 0) worker.flush();
  }
  worker.finish();
  EXPECT_EQ(sum, 500'500);
}

}  // namespace
}  // namespace looplab
