#include "troupe/base/file.hpp"

#include "support/temp_folder.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <fstream>

namespace troupe {

TEST(File, WritingMakesTheFolderAndLeavesOnlyTheFile) {
    const testing::TempFolder folder;
    const std::filesystem::path path = folder.path() / "new/scène.ron";
    const std::string bytes{"a\0\r\n\xFF", 5};
    ASSERT_TRUE(write_file(path, "an older and longer text"));
    ASSERT_TRUE(write_file(path, bytes));
    EXPECT_EQ(read_file(path, 100).value(), bytes);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{path.parent_path()}, {}), 1);
}

TEST(File, AFailedWriteLeavesNothingBehind) {
    const testing::TempFolder folder;
    const std::filesystem::path kept = folder.write("taken/kept", "text");
    EXPECT_FALSE(write_file(kept.parent_path(), "over a folder"));
    EXPECT_FALSE(write_file(kept / "inner", "under a file"));
    EXPECT_EQ(read_file(kept, 100).value(), "text");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(File, ADraftThatCannotBeSyncedDoesNotReplaceTheFile) {
    const testing::TempFolder folder;
    const std::filesystem::path path = folder.write("scene.ron", "old");
    // A pipe in the draft's place takes the bytes, and fails only when it is synced.
    const std::filesystem::path draft = folder.path() / ".scene.ron.tmp";
    ASSERT_EQ(mkfifo(draft.c_str(), 0600), 0);
    const std::fstream reader{draft, std::ios::in | std::ios::out};
    ASSERT_TRUE(reader);
    EXPECT_FALSE(write_file(path, "new"));
    EXPECT_EQ(read_file(path, 100).value_or(""), "old");
}

TEST(File, ReadingStopsAtTheLimit) {
    const testing::TempFolder folder;
    const std::filesystem::path path = folder.write("five", "12345");
    EXPECT_EQ(read_file(path, 5).value(), "12345");
    EXPECT_TRUE(read_file(path, 4).error_or(FileError{}).too_large);
}

TEST(File, OnlyARegularFileIsRead) {
    const testing::TempFolder folder;
    ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    for (const char* name : {"missing", ".", "pipe"}) {
        const auto content = read_file(folder.path() / name, 100);
        ASSERT_FALSE(content) << name;
        EXPECT_FALSE(content.error().too_large);
        EXPECT_NE(content.error().message, "");
    }
}

} // namespace troupe
