#pragma once

#include <throng/bank.hpp>
#include <throng/dialogue.hpp>
#include <throng/mixer.hpp>
#include <throng/music.hpp>

#include <filesystem>
#include <memory>
#include <string_view>

namespace throng {

using EventId = Name<struct EventKind>;

/// A bank that a director holds.
struct BankId {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const BankId&) const = default;
};

/// Turns what the game says has happened into what its banks say that it sounds like. Every call is
/// safe from any thread.
class Director {
 public:
  /// The mixer must outlive it.
  explicit Director(Mixer& mixer);
  ~Director();
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  // Set-up. These may allocate, lock and read files.

  Result<BankId> load(const std::filesystem::path& file, const BankOptions& options = {});
  Result<BankId> add(const Bank& bank);
  void unload(BankId bank);

  // Playback. These are lock-free and never allocate.

  Voice post(EventId event, const PlayOptions& options = {}) noexcept;
  Voice post(std::string_view event, const PlayOptions& options = {}) noexcept;

  Music& music() noexcept;
  Dialogue& dialogue() noexcept;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
