#include "events/snapshots.hpp"

#include "events/effect_keys.hpp"
#include "events/keys.hpp"
#include "events/wording.hpp"

namespace throng::events {
namespace {

void keep_effect_changes(const Field& field, SnapshotBusDraft& bus) {
  bus.effect_changes.push_back(field.node());
}

constexpr Key<SnapshotBusDraft> kSnapshotBusKeys[] = {
    {"volume_db", [](auto& f, auto& b) { f.read(b.settings.volume_db, kVolumeDbRange); }},
    {"pitch", [](auto& f, auto& b) { f.read(b.settings.pitch, kPitchRange); }},
    {"effects", keep_effect_changes},
    {"compressor", keep_effect_changes},
};

constexpr Key<SnapshotDraft> kSnapshotKeys[] = {
    {"fade_in", [](auto& f, auto& s) { f.read(s.settings.fade_in, kDurationSecondsRange); }},
    {"fade_out", [](auto& f, auto& s) { f.read(s.settings.fade_out, kDurationSecondsRange); }},
    {"bus",
     [](auto& f, auto& s) { read_named_tables(f, kSnapshotBusKeys, s.buses, "snapshot.NAME."); }},
};

Result<Snapshot> add_snapshot(const std::string& name, const SnapshotDraft& draft, Mixer& mixer) {
  SnapshotSettings settings = draft.settings;
  settings.name = name;
  for (const auto& [bus_name, change] : draft.buses) {
    const Bus bus = mixer.find_bus(bus_name);
    settings.buses.emplace_back(change.settings).bus = bus;
    const auto found = find_parameters(change.parameters, bus, mixer);
    if (!found) return Error{title("snapshot", name) + ": " + found.error().message};
    settings.parameters.insert(settings.parameters.end(), found->begin(), found->end());
  }
  return mixer.add_snapshot(settings);
}

}  // namespace

void read_snapshots(const Field& field, ByName<SnapshotDraft>& snapshots) {
  read_named_tables(field, kSnapshotKeys, snapshots);
}

std::vector<KeyList> list_snapshot_keys() {
  return {{"Snapshot", names_of(kSnapshotKeys)},
          {"A bus in a snapshot", names_of(kSnapshotBusKeys)}};
}

void complete_snapshots(BankDraft& bank, Problems& problems) {
  if (std::ssize(bank.snapshots) > kMaxSnapshots) {
    problems.add({}, "there are " + counted(bank.snapshots.size(), "snapshot") + "; use at most " +
                         to_text(kMaxSnapshots));
  }
  for (auto& [name, snapshot] : bank.snapshots) {
    const std::string owner = title("snapshot", name);
    for (auto& [bus, change] : snapshot.buses) {
      if (!check_name({bus, change.place}, owner, "bus", bank.buses, problems)) continue;
      change.parameters = read_effect_changes(change.effect_changes, bus, owner, bank, problems);
    }
  }
}

Result<std::vector<SnapshotParameter>> find_parameters(const ParameterValues& values, Bus bus,
                                                       Mixer& mixer) {
  std::vector<SnapshotParameter> found;
  for (const auto& [name, value] : values) {
    const Result<Parameter> parameter = mixer.find_parameter(bus, name.effect, name.key, name.band);
    if (!parameter) return parameter.error();
    found.push_back({*parameter, value});
  }
  return found;
}

Result<ByName<Snapshot>> add_snapshots(const ByName<SnapshotDraft>& snapshots, Mixer& mixer) {
  ByName<Snapshot> added;
  for (const auto& [name, draft] : snapshots) {
    const Result<Snapshot> snapshot = add_snapshot(name, draft, mixer);
    if (!snapshot) {
      for (const auto& earlier : added) mixer.remove_snapshot(earlier.second);
      return snapshot.error();
    }
    added.emplace(name, *snapshot);
  }
  return added;
}

}  // namespace throng::events
