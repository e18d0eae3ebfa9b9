#include "events/director/reloader.hpp"

#include "events/wording.hpp"

#include <system_error>

namespace throng::events {
namespace {

void continue_from(const BankContents& bank, LoadContext& context) {
  context.options = bank.options;
  context.previous = &bank;
  std::error_code ignored;
  // Otherwise messages can show the paths as the game gave them.
  if (std::filesystem::current_path(ignored) != bank.folder) context.folder = bank.folder;
}

/// All of a bank's load groups, and whether each is loaded.
ByName<bool> groups_of(const BankContents& bank) {
  ByName<bool> groups;
  for (const LoadedSound& sound : bank.sounds)
    groups.try_emplace(sound.load_group, sound.is_loaded);
  groups.erase("");
  return groups;
}

}  // namespace

Result<void> Reloader::put(std::uint64_t id, Held& held, SharedContents contents) {
  {
    const std::scoped_lock lock(library_.mutex());
    if (Result<void> done = library_.put(id, contents); !done) return done;
  }
  const std::scoped_lock lock(state_);
  held.contents.swap(contents);
  return {};
}

Result<BankId> Reloader::add(SharedContents contents) {
  const std::scoped_lock changing(changing_);
  Held held{.began_with_all_groups = !contents->options.load_groups};
  if (const Result<void> done = put(++last_id_, held, std::move(contents)); !done)
    return done.error();
  const std::scoped_lock lock(state_);
  banks_.emplace(last_id_, std::move(held));
  return BankId{last_id_};
}

void Reloader::remove(BankId bank) {
  const std::scoped_lock changing(changing_);
  const auto removed = [&] {
    const std::scoped_lock lock(state_);
    return banks_.extract(bank.id);
  }();
  const std::scoped_lock lock(library_.mutex());
  library_.remove(bank.id);
}

Result<bool> Reloader::set_group(std::string_view name, bool is_wanted) {
  bool is_known = false;
  std::map<std::uint64_t, SharedContents> changed;
  for (const auto& [id, held] : banks_) {
    ByName<bool> groups = groups_of(*held.contents);
    const auto group = groups.find(name);
    is_known |= group != groups.end();
    if (group == groups.end() || std::exchange(group->second, is_wanted) == is_wanted) continue;

    LoadContext context;
    continue_from(*held.contents, context);
    std::vector<std::string>& wanted = context.options.load_groups.emplace();
    for (const auto& [each, is_loaded] : groups) {
      if (is_loaded) wanted.push_back(each);
    }
    if (held.began_with_all_groups && wanted.size() == groups.size())
      context.options.load_groups.reset();
    Result<SharedContents> contents = load_audio_again(context, false);
    if (!contents) return contents.error();
    changed.emplace(id, std::move(*contents));
  }
  // No bus or snapshot changes, so this cannot fail.
  for (auto& [id, contents] : changed)
    static_cast<void>(put(id, banks_.at(id), std::move(contents)));
  return is_known;
}

Result<void> Reloader::load_group(std::string_view name) {
  const std::scoped_lock changing(changing_);
  const Result<bool> is_known = set_group(name, true);
  if (!is_known) return is_known.error();
  if (*is_known) return {};
  ByName<bool> known;
  for (const auto& entry : banks_) known.merge(groups_of(*entry.second.contents));
  return Error{"no loaded bank has the " + title("load group", name) + "; " +
               suggest_name({}, name, "give a sound that load_group", known)};
}

void Reloader::unload_group(std::string_view name) {
  const std::scoped_lock changing(changing_);
  // It reads no file.
  static_cast<void>(set_group(name, false));
}

/// Gives the last good text the audio as it is now. A stream cannot play a file that has changed.
void Reloader::follow_audio(std::uint64_t id, Held& held) {
  bool has_changed = false;
  for (const LoadedSound& sound : held.contents->sounds) {
    for (const Take& take : sound.takes) {
      const FileStamp& read = take.file->stamp;
      has_changed |= held.failed_stamps.emplace_back(stamp_of(read.path)) != read;
    }
  }
  if (!has_changed) return;
  LoadContext context;
  continue_from(*held.contents, context);
  // What is wrong with the audio is for the next reload to report.
  if (auto contents = load_audio_again(context, true))
    static_cast<void>(put(id, held, std::move(*contents)));
}

Result<void> Reloader::reload(std::uint64_t id, Held& held) {
  LoadContext context;
  continue_from(*held.contents, context);
  context.is_reload = true;
  Result<SharedContents> contents = load_contents(held.contents->file, context);
  if (const FileStamp& text = context.stamps.front();
      contents && !text.path.empty() && text.size == 0) {
    contents = Error{to_text(held.contents->file) + ": is empty, as after a save that failed"};
  }
  Result<void> result = contents ? put(id, held, std::move(*contents)) : contents.error();
  held.failed_stamps = std::move(context.stamps);
  if (!result) follow_audio(id, held);
  const std::scoped_lock lock(state_);
  held.error = result ? std::nullopt : std::optional(result.error());
  return result;
}

Result<void> Reloader::reload(BankId bank) {
  const std::scoped_lock changing(changing_);
  const auto found = banks_.find(bank.id);
  if (found == banks_.end()) return Error{"the bank has been unloaded, or was never loaded"};
  return reload(bank.id, found->second);
}

Reloader::Results Reloader::reload_all() {
  const std::scoped_lock changing(changing_);
  Results results;
  for (auto& [id, held] : banks_) results.emplace_back(BankId{id}, reload(id, held));
  return results;
}

Reloader::Results Reloader::reload_settled() {
  const std::scoped_lock changing(changing_);
  Results results;
  for (auto& [id, held] : banks_) {
    const std::vector<FileStamp>& read = held.error ? held.failed_stamps : held.contents->stamps;
    std::vector<FileStamp> changed;
    for (const FileStamp& stamp : read) {
      if (FileStamp now = stamp_of(stamp.path); now != stamp) changed.push_back(std::move(now));
    }
    // A file that is still being written would be taken for a broken one, or a shorter one.
    const bool is_settled = !changed.empty() && changed == held.seen;
    held.seen = std::move(changed);
    if (is_settled) results.emplace_back(BankId{id}, reload(id, held));
  }
  return results;
}

SharedContents Reloader::contents_of(BankId bank) const {
  const std::scoped_lock lock(state_);
  const auto found = banks_.find(bank.id);
  return found != banks_.end() ? found->second.contents : nullptr;
}

std::optional<Error> Reloader::error_of(BankId bank) const {
  const std::scoped_lock lock(state_);
  const auto found = banks_.find(bank.id);
  return found != banks_.end() ? found->second.error : std::nullopt;
}

}  // namespace throng::events
