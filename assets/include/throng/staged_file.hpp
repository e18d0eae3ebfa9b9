#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <memory>
#include <string_view>

namespace throng {

/// A file that is written beside its target and takes the target's place on `commit`. Without a
/// commit, the target stays as it was and nothing is left behind. One thread at a time.
///
/// A symbolic link is followed. A device or pipe, such as /dev/null, is written directly.
/// After a failure every call returns that same error, whose message starts with the path.
class StagedFile {
 public:
  static Result<StagedFile> create(const std::filesystem::path& target);

  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&& other) noexcept;
  ~StagedFile();

  Result<void> write(std::string_view bytes);
  /// Replaces the first bytes, for a header that counts what follows it. A pipe has already
  /// passed them on, so there it does nothing.
  Result<void> rewrite_start(std::string_view bytes);
  /// Ends the writing, which is where a full disk may show. To replace several files together,
  /// finish them all before committing any.
  Result<void> finish();
  /// Finishes if need be, and replaces the target.
  Result<void> commit();

 private:
  class State;
  explicit StagedFile(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace throng
