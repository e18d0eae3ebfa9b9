#include <throng/player_settings.hpp>

#include "events/bank_draft.hpp"
#include "events/field.hpp"
#include "events/toml_text.hpp"
#include "events/wording.hpp"

#include <throng/staged_file.hpp>

#include <system_error>

namespace throng {
namespace {

namespace fs = std::filesystem;
using events::Field;
using events::Key;
using events::to_text;

constexpr Key<BusChoice> kBusKeys[] = {
    {"slider", [](auto& f, auto& bus) { f.read(bus.slider, kLevelRange); }},
    {"muted", [](auto& f, auto& bus) { f.read(bus.muted); }},
};

void read_buses(const Field& field, PlayerSettings& settings) {
  const auto* table = field.node().as<events::Table>();
  if (table == nullptr) return field.reject("put the keys of each bus under [bus.NAME]");
  for (const events::Node& node : table->entries) {
    read_table(Field(node, "bus", field.problems()), events::title("bus", node.key), kBusKeys,
               settings.buses[node.key]);
  }
}

void read_device(const Field& field, PlayerSettings& settings) {
  const auto* name = field.node().as<std::string>();
  if (name == nullptr) return field.reject("use a name in quotes");
  settings.device = *name;
}

constexpr Key<PlayerSettings> kSettingsKeys[] = {
    {"format", [](auto&, auto&) {}},
    {"mono", [](auto& f, auto& settings) { f.read(settings.mono); }},
    {"device", read_device},
    {"bus", read_buses},
};

void read_settings(const events::Node& root, PlayerSettings& settings, events::Problems& problems) {
  const auto& table = *root.as<events::Table>();
  // That is what a power cut tends to leave.
  if (table.entries.empty()) return problems.add(root.place, "is empty");
  // The keys of another format would only be a list of false alarms.
  if (const events::Node* format = table.find("format")) check_format(Field(*format, {}, problems));
  if (problems.count() == 0) read_table(Field(root, {}, problems), {}, kSettingsKeys, settings);
}

Result<std::string> to_toml(const PlayerSettings& settings) {
  const auto flag = [](bool is_on) { return std::string(is_on ? "true\n" : "false\n"); };
  if (!events::is_utf8(settings.device)) return Error{"the name of the device is not UTF-8"};
  std::string text = "format = 1\nmono = " + flag(settings.mono) +
                     "device = " + events::toml_string(settings.device) + '\n';
  for (const auto& [name, bus] : settings.buses) {
    if (!events::is_utf8(name)) return Error{"the name of a bus is not UTF-8"};
    const float slider = bus.slider > 0 ? kLevelRange.clamp(bus.slider) : 0;
    text += "\n[bus." + events::toml_key(name) + "]\nslider = " + events::toml_number(slider) +
            "\nmuted = " + flag(bus.muted);
  }
  return text;
}

/// A copy rather than a rename, which would replace an earlier one, and leave a moment with no
/// file.
Result<void> keep_if_damaged(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || !load_player_settings(file).error) return {};
  for (int number = 1;; ++number) {
    const fs::path copy = fs::path(file) += ".kept-" + to_text(number);
    if (fs::exists(fs::symlink_status(copy, error))) continue;
    if (fs::copy_file(file, copy, error)) return {};
    if (error != std::errc::file_exists) {
      return Error{to_text(file) + ": is left as it is, since it does not load and cannot be " +
                   "copied to " + to_text(copy) + ": " + error.message()};
    }
  }
}

}  // namespace

LoadedPlayerSettings load_player_settings(const fs::path& file) {
  std::error_code ignored;
  if (fs::status(file, ignored).type() == fs::file_type::not_found) return {};
  events::Problems problems;
  PlayerSettings settings;
  if (const auto root = read_document(file, file, problems))
    read_settings(*root, settings, problems);
  if (problems.count() > 0) return {.error = problems.to_error()};
  return {.settings = std::move(settings)};
}

Result<void> save_player_settings(const PlayerSettings& settings, const fs::path& file) {
  const Result<std::string> text = to_toml(settings);
  if (!text) return Error{to_text(file) + ": cannot be written: " + text.error().message};
  // If this fails, so does the next step, which says why.
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  Result<StagedFile> staged = StagedFile::create(file);
  if (!staged) return staged.error();
  Result<void> done = staged->write(*text);
  if (done) done = staged->finish();
  if (done) done = keep_if_damaged(file);
  return done ? staged->commit() : done;
}

}  // namespace throng
