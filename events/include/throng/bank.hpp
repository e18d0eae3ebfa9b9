#pragma once

#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <filesystem>
#include <memory>

namespace throng {

namespace events {
struct BankContents;
}

/// The buses, groups and sounds of a bank file, checked and with their audio loaded. It is
/// immutable and cheap to copy, and the game may drop it once it has been added.
class Bank {
 public:
  /// The file's `[mixer]`, with room for its buses.
  const MixerConfig& mixer_config() const noexcept;

  /// Afterwards `find_sound`, `find_group` and `find_bus` know the bank's names. A bus that the
  /// mixer already has is adjusted: it keeps whatever the file does not set. On an error, such as
  /// no room for the buses, the mixer is as it was.
  Result<void> add_to(Mixer& mixer) const;

 private:
  friend Result<Bank> load_bank(const std::filesystem::path& file);
  explicit Bank(std::shared_ptr<const events::BankContents> contents);

  std::shared_ptr<const events::BankContents> contents_;
};

/// The error lists every problem in the file and its audio, one to a line, in file order.
Result<Bank> load_bank(const std::filesystem::path& file);

}  // namespace throng
