#pragma once

#include "events/file_stamp.hpp"

#include <throng/bank.hpp>

#include <atomic>
#include <filesystem>
#include <vector>

namespace throng::events {

/// How a bank's files are read, and what another thread may know of it and say to it.
struct LoadContext {
  BankOptions options{};
  /// 0 to 1, rising.
  std::atomic<double> progress = 0;
  /// Makes the loading end early, with a problem.
  std::atomic<bool> is_abandoned = false;
  /// An earlier form of the bank, whose clips are used again where their files are unchanged.
  const BankContents* previous = nullptr;
  /// Then a file that is not on disk, and so has no stamp, counts as changed.
  bool is_reload = false;
  /// Where relative paths start. Empty: the working directory.
  std::filesystem::path folder{};
  /// Every file that has been asked for, as it was before it was read.
  std::vector<FileStamp> stamps{};

  /// Adds to `stamps`.
  AudioSource source_of(const std::filesystem::path& file) {
    AudioSource source =
        options.find_file ? options.find_file(file.lexically_normal()) : AudioSource(folder / file);
    stamps.push_back(stamp_of(source.path()));
    return source;
  }
};

}  // namespace throng::events
