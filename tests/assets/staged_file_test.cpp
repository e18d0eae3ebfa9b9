#include <throng/staged_file.hpp>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <csignal>

#include "tests/assets/audio_bytes.hpp"
#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

Result<void> replace(const fs::path& path, std::string_view bytes) {
  auto file = StagedFile::create(path);
  if (!file) return file.error();
  // A failure here must show again in `commit`.
  static_cast<void>(file->write(bytes));
  return file->commit();
}

class Staging : public testing::Test {
 protected:
  void expect_only(const std::string& content) {
    EXPECT_EQ(read_file(target), content);
    EXPECT_EQ(dir.entry_count(), 1);
  }

  ScratchDir dir;
  fs::path target = dir.write("out", "old");
};

TEST_F(Staging, ReplacesTheTargetOnlyOnCommit) {
  StagedFile file = *StagedFile::create(target);
  ASSERT_TRUE(file.write("??w "));
  ASSERT_TRUE(file.rewrite_start("ne"));
  ASSERT_TRUE(file.write("text"));
  ASSERT_TRUE(file.finish());
  EXPECT_EQ(read_file(target), "old");
  expect_error(file.write("more"), target, "is already finished");
  ASSERT_TRUE(file.commit());
  expect_only("new text");
}

TEST_F(Staging, LeavesNoTraceWithoutACommit) {
  {
    StagedFile file = *StagedFile::create(target);
    ASSERT_TRUE(file.write("new"));
    file = *StagedFile::create(dir / "other");
    ASSERT_TRUE(file.finish());
  }
  expect_only("old");
}

TEST_F(Staging, TwoWritersOfOneTargetDoNotMix) {
  StagedFile first = *StagedFile::create(target);
  ASSERT_TRUE(first.write("first"));
  ASSERT_TRUE(replace(target, "second, and longer"));
  ASSERT_TRUE(first.commit());
  expect_only("first");
}

TEST_F(Staging, RefusesAnImpossibleTargetBeforeAnyWriting) {
  const std::pair<fs::path, std::string> cases[] = {
      {dir.path(), "it is a directory"},
      {dir / "new" / "", "it is not the name of a file"},
      {dir / "missing" / "out", "No such file or directory"},
      {target / "out", "cannot be written"},
      {dir / std::string(300, 'x'), "cannot be written"},
  };
  for (const auto& [path, cause] : cases) expect_error(StagedFile::create(path), path, cause);
  EXPECT_FALSE(StagedFile::create(""));
  expect_only("old");
}

TEST_F(Staging, CleansUpIfTheRenameFails) {
  StagedFile file = *StagedFile::create(dir / "late");
  fs::create_directory(dir / "late");
  expect_error(file.commit(), dir / "late", "cannot be written");
  EXPECT_EQ(dir.entry_count(), 2);
}

TEST_F(Staging, RespectsWriteProtection) {
  fs::permissions(target, fs::perms::owner_read);
  if (std::ofstream(target, std::ios::app)) GTEST_SKIP() << "this user can write any file";
  expect_error(replace(target, "new"), target, "Permission denied");
  expect_only("old");
}

#ifndef _WIN32

TEST_F(Staging, TakesTheLongestName) { EXPECT_TRUE(replace(dir / std::string(255, 'x'), "new")); }

TEST_F(Staging, KeepsTheTargetsPermissions) {
  constexpr auto kUnusual = fs::perms::owner_all | fs::perms::others_read;
  fs::permissions(target, kUnusual);
  ASSERT_TRUE(replace(target, "new"));
  EXPECT_EQ(fs::status(target).permissions(), kUnusual);
}

TEST_F(Staging, WritesThroughSymbolicLinks) {
  fs::create_directory(dir / "sub");
  fs::create_symlink("../out", dir / "sub" / "near");
  fs::create_symlink("sub/near", dir / "far");
  fs::create_symlink("made", dir / "dangling");
  fs::create_symlink("cycle", dir / "cycle");

  ASSERT_TRUE(replace(dir / "far", "new"));
  EXPECT_TRUE(fs::is_symlink(dir / "far"));
  EXPECT_EQ(read_file(target), "new");
  ASSERT_TRUE(replace(dir / "dangling", "new"));
  EXPECT_EQ(read_file(dir / "made"), "new");
  expect_error(replace(dir / "cycle", "new"), dir / "cycle", "Too many levels");
}

// A pipe of our own stands for every device: a mistake here would replace /dev/null itself.
TEST_F(Staging, WritesStraightIntoAPipe) {
  const fs::path pipe = dir / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  StagedFile file = *StagedFile::create(pipe);
  EXPECT_TRUE(file.write("abc"));
  EXPECT_TRUE(file.rewrite_start("x"));
  EXPECT_TRUE(file.commit());

  std::array<char, 8> got{};
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  close(reader);
  EXPECT_STREQ(got.data(), "abc");
  EXPECT_TRUE(fs::is_fifo(pipe));
}

TEST_F(Staging, AddsToAFileThatADescriptorHasOpen) {
  const int log = open(target.c_str(), O_WRONLY | O_APPEND);
  fs::create_symlink("/dev/fd/" + std::to_string(log), dir / "stdout");
  EXPECT_TRUE(replace(dir / "stdout", " new"));
  EXPECT_EQ(write(log, " later", 6), 6);
  close(log);
  EXPECT_EQ(read_file(target), "old new later");
}

TEST_F(Staging, AFullDiskLeavesTheOldFile) {
  // The small write fails only when its buffer is flushed.
  for (const std::size_t bytes : {200u, 1'000'000u}) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<void> result = replace(target, std::string(bytes, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    expect_error(result, target, "cannot be written: File too large");
    expect_only("old");
  }
}

#endif

}  // namespace
}  // namespace throng::test
