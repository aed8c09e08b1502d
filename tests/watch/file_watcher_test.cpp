#include "troupe/watch/file_watcher.hpp"

#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <format>
#include <fstream>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using Batch = std::vector<std::string>;

/// The kernel queues a notification before the write returns, so these tests keep a clock of their own and never wait.
class Watcher : public ::testing::Test {
protected:
    void write(const std::string& path, std::string_view content = "text") { folder.write(root / path, content); }

    /// The batches of so much time, in frames of 10 ms.
    std::vector<Batch> pass(std::chrono::milliseconds duration) {
        std::vector<Batch> batches;
        for (const auto end = now + duration; now < end; now += 10ms) {
            if (Batch batch = watcher.poll(now); !batch.empty()) batches.push_back(std::move(batch));
        }
        return batches;
    }

    void start_watching(const Batch& paths) {
        for (const std::string& path : paths) {
            write(path);
            watcher.watch_file(path);
        }
        ASSERT_THAT(pass(100ms), ElementsAre(paths));
    }

    /// Too short for the periodic sweep, so only a notification can be behind what it gives.
    std::vector<Batch> notified() { return pass(100ms); }

    TempFolder folder;
    fs::path root = folder.path() / "game";
    FileWatcher watcher{root};
    FileWatcher::Clock::time_point now;
};

TEST_F(Watcher, AFileIsReportedOnceItHasSettledAndOthersAreNot) {
    start_watching({"scripts/a.rhai"});
    write("scripts/a.rhai", "half");
    write("scripts/unwanted.rhai");
    EXPECT_THAT(pass(50ms), IsEmpty());
    write("scripts/a.rhai", "half and half");
    EXPECT_THAT(pass(50ms), IsEmpty());
    EXPECT_THAT(pass(20ms), ElementsAre(Batch{"scripts/a.rhai"}));
    EXPECT_THAT(pass(2s), IsEmpty());
}

TEST_F(Watcher, ASlowSaveThatEmptiesTheFileFirstIsOneChange) {
    start_watching({"a.rhai"});
    write("a.rhai", "");
    EXPECT_THAT(pass(200ms), IsEmpty());
    write("a.rhai", "half");
    EXPECT_THAT(pass(50ms), IsEmpty());
    write("a.rhai", "half and half");
    EXPECT_THAT(pass(2s), ElementsAre(Batch{"a.rhai"}));
}

TEST_F(Watcher, FilesChangedTogetherComeAsOneBatch) {
    start_watching({"a.rhai", "lib/b.rhai"});
    write("lib/b.rhai", "new");
    EXPECT_THAT(pass(40ms), IsEmpty());
    write("a.rhai", "new");
    EXPECT_THAT(notified(), ElementsAre(Batch{"a.rhai", "lib/b.rhai"}));
}

TEST_F(Watcher, AFileWrittenWithoutPauseHoldsNoOtherBack) {
    start_watching({"a.rhai", "run.log"});
    write("a.rhai", "new");
    std::vector<Batch> batches;
    for (int line = 0; line < 40; ++line) {
        write("run.log", std::to_string(line));
        batches.append_range(pass(10ms));
    }
    EXPECT_THAT(batches, ElementsAre(Batch{"a.rhai"}));
    EXPECT_THAT(notified(), ElementsAre(Batch{"run.log"}));
}

TEST_F(Watcher, AnEndlessStreamOfNewFilesStillLetsBatchesGo) {
    fs::create_directories(root / "tree");
    watcher.watch_tree("tree");
    std::vector<Batch> batches;
    for (int file = 0; file < 40; ++file) {
        write(std::format("tree/{}", file));
        batches.append_range(pass(30ms));
    }
    EXPECT_THAT(batches, SizeIs(1));
}

TEST_F(Watcher, AFileIsFoundInFoldersThatAreMadeLater) {
    start_watching({"a.rhai"});
    watcher.watch_file("new/deep/b.rhai");
    EXPECT_THAT(pass(400ms), ElementsAre(Batch{"new/deep/b.rhai"}));
    write("new/deep/b.rhai");
    EXPECT_THAT(notified(), ElementsAre(Batch{"new/deep/b.rhai"}));
}

TEST_F(Watcher, AFolderThatIsRemovedOrSwappedIsWatchedAgain) {
    const Batch script{"scripts/deep/a.rhai"};
    start_watching(script);
    fs::remove_all(root / "scripts");
    write(script[0], "made again");
    EXPECT_THAT(notified(), ElementsAre(script));

    write("staged/deep/a.rhai", "swapped in");
    fs::rename(root / "scripts", root / "old");
    fs::rename(root / "staged", root / "scripts");
    EXPECT_THAT(notified(), ElementsAre(script));

    write(script[0], "edited");
    EXPECT_THAT(notified(), ElementsAre(script));
}

TEST_F(Watcher, EvenTheRootMayBeRemovedAndMadeAgain) {
    start_watching({"a.rhai"});
    fs::remove_all(root);
    EXPECT_THAT(pass(1s), ElementsAre(Batch{"a.rhai"}));
    write("a.rhai");
    EXPECT_THAT(pass(500ms), ElementsAre(Batch{"a.rhai"}));
    write("a.rhai", "edited");
    EXPECT_THAT(notified(), ElementsAre(Batch{"a.rhai"}));
}

TEST_F(Watcher, ATreeGivesNewFoldersAndTheirFilesButNoScratch) {
    start_watching({"a.rhai"});
    watcher.watch_tree("prefabs");
    ASSERT_THAT(notified(), IsEmpty());
    for (const char* name : {"x/y/a.ron", ".a.ron.swp", "a.ron~", "#a.ron#", "a.tmp", "4913", ".git/index"}) {
        write(std::format("prefabs/{}", name));
    }
    EXPECT_THAT(notified(), ElementsAre(Batch{"prefabs/x/y/a.ron"}));
    write("prefabs/x/y/b.ron");
    EXPECT_THAT(notified(), ElementsAre(Batch{"prefabs/x/y/b.ron"}));
}

TEST_F(Watcher, ChangesThatOverflowTheKernelsQueueAreStillInTheirBatch) {
    start_watching({"a.rhai", "b.rhai"});
    int capacity = 0;
    std::ifstream{"/proc/sys/fs/inotify/max_queued_events"} >> capacity;
    if (capacity == 0 || capacity > 200'000) GTEST_SKIP() << "the queue cannot be filled quickly here";

    write("a.rhai", "before the flood");
    // The kernel merges a notification with an equal one just before it, so two files take turns.
    std::array noise{std::ofstream{root / "one.log"}, std::ofstream{root / "two.log"}};
    for (int event = 0; event <= capacity; ++event) noise.at(event % 2) << 'x' << std::flush;
    write("b.rhai", "lost in the flood");
    EXPECT_THAT(pass(1s), ElementsAre(Batch{"a.rhai", "b.rhai"}));
}

TEST_F(Watcher, TheTargetOfALinkIsFollowed) {
    write("shared/a.rhai");
    fs::create_symlink("shared/a.rhai", root / "a.rhai");
    start_watching({"a.rhai"});
    write("shared/a.rhai", "edited");
    EXPECT_THAT(pass(1s), ElementsAre(Batch{"a.rhai"}));
}

TEST_F(Watcher, WithNoNotificationsToBeHadItSaysWhyAndPolls) {
    write("a.rhai");
    watcher.watch_file("a.rhai");
    // The first watch needs a new file descriptor.
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
    const rlimit none{.rlim_cur = 0, .rlim_max = usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &none), 0);
    const Batch first = watcher.poll(now);
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &usual), 0);
    EXPECT_THAT(first, IsEmpty());
    EXPECT_EQ(watcher.fallback_reason(), "too many open files");

    ASSERT_THAT(pass(100ms), ElementsAre(Batch{"a.rhai"}));
    write("a.rhai", "edited");
    EXPECT_THAT(pass(150ms), ElementsAre(Batch{"a.rhai"}));
}

} // namespace
} // namespace troupe::testing
