#pragma once

#include "events/library.hpp"

#include <throng/director.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace throng::events {

/// Moves banks between their files and the library. Any thread. It reads files without the
/// library's lock, so music and dialogue never wait for a disk.
class Reloader {
 public:
  using Results = std::vector<std::pair<BankId, Result<void>>>;

  explicit Reloader(Library& library) : library_(library) {}

  Result<BankId> add(SharedContents contents);
  void remove(BankId bank);
  Result<void> load_group(std::string_view name);
  void unload_group(std::string_view name);
  Result<void> reload(BankId bank);
  Results reload_all();
  /// Reloads each bank whose files have changed, and are as they were at the last call.
  Results reload_settled();

  SharedContents contents_of(BankId bank) const;
  std::optional<Error> error_of(BankId bank) const;

 private:
  struct Held {
    SharedContents contents{};
    bool began_with_all_groups = false;
    /// Why the last reload failed, and the files as it found them.
    std::optional<Error> error{};
    std::vector<FileStamp> failed_stamps{};
    /// The files that had changed at the last look.
    std::vector<FileStamp> seen{};
  };

  Result<void> put(std::uint64_t id, Held& held, SharedContents contents);
  Result<void> reload(std::uint64_t id, Held& held);
  void follow_audio(std::uint64_t id, Held& held);
  /// Loads or unloads a group in every bank. False if none has it.
  Result<bool> set_group(std::string_view name, bool is_wanted);

  Library& library_;
  /// Held through each change. It is taken before the library's.
  std::mutex changing_;
  /// Writing `banks_`, `contents` or `error` takes both locks, so reading them needs only one.
  mutable std::mutex state_;
  std::map<std::uint64_t, Held> banks_;
  std::uint64_t last_id_ = 0;
};

}  // namespace throng::events
