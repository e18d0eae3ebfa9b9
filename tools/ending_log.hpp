#pragma once

#include <throng/result.hpp>
#include <throng/status.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace throng::tools {

struct PlayStart {
  /// Among all the plays, in time order.
  std::size_t index;
  std::int64_t frame;
  /// Both from `PlayOptions`.
  std::uint64_t tag;
  std::uint64_t origin;
};

struct Ending {
  std::int64_t frame;
  /// The bus that was full, if that is the reason.
  Bus bus;
  /// For a stolen voice, the play that took its place.
  std::optional<PlayStart> by;
  Outcome outcome;
  Reason reason;
  WhenFull rule;
};

/// Takes the endings of plays in any order, and gives them back in the order of the plays. Memory
/// holds only the latest plays; the rest wait in a temporary file.
class EndingLog {
 public:
  struct Entry {
    PlayStart play{};
    /// None for a play that has not ended.
    std::optional<Ending> ending{};
  };

  void set(const Entry& entry);
  /// Visits the first `plays` entries, which must all be set, up to the first error. Nothing may be
  /// set afterwards.
  Result<void> read(std::size_t plays, const std::function<Result<void>(const Entry&)>& visit);

 private:
  static constexpr std::size_t kPageEntries = 2048;
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void write(std::size_t first, const Entry* entries, std::size_t count);
  void fail();

  /// The entries from `spilled_` on.
  std::vector<Entry> latest_ = std::vector<Entry>(2 * kPageEntries);
  std::size_t spilled_ = 0;
  std::unique_ptr<std::FILE, Closer> file_;
  Result<void> state_;
};

}  // namespace throng::tools
