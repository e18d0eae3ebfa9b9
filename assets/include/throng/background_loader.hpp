#pragma once

#include <throng/audio_file.hpp>

#include <cstddef>
#include <memory>

namespace throng {

struct LoadProgress {
  /// A file that was added many times counts once. One that failed is done.
  int files = 0;
  int files_done = 0;
  /// 0 to 1. It moves within a long file too, and falls only when files are added.
  double fraction = 1;

  bool done() const noexcept { return files_done == files; }
};

/// Loads files on several threads. A file that is added many times with the same options, under any
/// spelling of its path, is decoded and held once. Any thread may call it.
class BackgroundLoader {
 public:
  /// Names one result of the loader that gave it out.
  enum class Ticket : std::size_t {};

  /// 0 is one thread for each core. The threads exist only while there is work.
  explicit BackgroundLoader(int max_threads = 0);
  /// Abandons what is not done. It waits only for the blocks that are being read.
  ~BackgroundLoader();
  BackgroundLoader(const BackgroundLoader&) = delete;
  BackgroundLoader& operator=(const BackgroundLoader&) = delete;

  /// Starts on the file and returns. The same file and options give the same ticket again.
  Ticket add(const AudioSource& source, const LoadOptions& options = {});

  LoadProgress progress() const;
  /// Null until that file is done. A result lives as long as the loader; copy the clip to keep it.
  const Result<Clip>* result(Ticket ticket) const;
  const Result<Clip>& wait(Ticket ticket) const;
  /// Waits until every file is done, but no longer than this.
  LoadProgress wait_for(Seconds timeout) const;

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace throng
